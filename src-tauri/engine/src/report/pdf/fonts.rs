//! Finds a font for every character, and embeds only the glyphs that were used.

use allsorts::{
    binary::read::ReadScope,
    font_data::FontData,
    subset::{CmapTarget, SubsetProfile, subset},
};
use harfrust::font::Blob;
use printpdf::ParsedFont;
use rayon::prelude::*;
use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    instance::{LocationRef, Size},
    raw::TableProvider,
};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    ops::RangeInclusive,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    Regular,
    Bold,
    Italic,
    Mono,
}

#[derive(Debug, Clone, Copy)]
pub struct Glyph {
    pub character: char,
    pub font: usize,
    /// At a size of one point.
    pub advance: f32,
}

pub struct Font {
    pub data: Blob,
    pub index: u32,
    pub used: BTreeSet<u16>,
}

/// A font cut down to the glyphs that were used, which are numbered anew.
pub struct Subset {
    pub font: ParsedFont,
    glyphs: Vec<u16>,
}

pub struct Fonts {
    /// One per [`Face`], then any from the system.
    pub loaded: Vec<Font>,
    ascii: [[Option<Glyph>; 128]; 4],
    others: HashMap<(Face, char), Glyph>,
    system: Option<SystemFonts>,
    pub undrawn: BTreeSet<char>,
}

fn glyph_of(font: &FontRef, character: char) -> Option<GlyphId> {
    font.charmap().map(character).filter(|&glyph| glyph != GlyphId::NOTDEF)
}

impl Subset {
    pub fn renumbered(&self, glyph: u16) -> u16 {
        self.glyphs.binary_search(&glyph).unwrap_or(0) as u16
    }
}

impl Font {
    fn new(data: impl Into<Blob>, index: u32) -> Self {
        Self { data: data.into(), index, used: BTreeSet::new() }
    }

    fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(&self.data, self.index).ok()
    }

    pub fn has(&self, character: char) -> bool {
        self.tables().is_some_and(|font| glyph_of(&font, character).is_some())
    }

    /// The character that each glyph stands for by itself, where there is one.
    pub fn characters(&self) -> HashMap<u32, char> {
        let mut characters = HashMap::new();
        for (code, glyph) in self.tables().iter().flat_map(|font| font.charmap().mappings()) {
            const PRIVATE_USE: RangeInclusive<u32> = 0xe000..=0xf8ff;
            if let Some(character) = char::from_u32(code).filter(|_| !PRIVATE_USE.contains(&code)) {
                characters.entry(glyph.to_u32()).or_insert(character);
            }
        }
        characters
    }

    fn take(&mut self, character: char) -> Option<f32> {
        let font = self.tables()?;
        let glyph = glyph_of(&font, character)?;
        let advance = font.glyph_metrics(Size::unscaled(), LocationRef::default()).advance_width(glyph)?
            / f32::from(font.head().ok()?.units_per_em());
        self.used.insert(glyph.to_u32() as u16);
        Some(advance)
    }

    fn subset(&self) -> Option<Subset> {
        let glyphs: Vec<u16> = std::iter::once(0).chain(self.used.range(1..).copied()).collect();
        let file = ReadScope::new(&self.data).read::<FontData<'_>>().ok()?;
        let bytes = subset(
            &file.table_provider(self.index as usize).ok()?,
            &glyphs,
            &SubsetProfile::Minimal,
            CmapTarget::Unicode,
        )
        .ok()?;
        Some(Subset { font: ParsedFont::from_bytes(&bytes, 0, &mut Vec::new())?, glyphs })
    }
}

impl Fonts {
    pub fn new() -> Self {
        use dejavu::{sans_condensed, sans_mono};
        let fonts = [
            sans_condensed::regular(),
            sans_condensed::bold(),
            sans_condensed::oblique(),
            sans_mono::regular(),
        ]
        .map(|data| Font::new(data, 0));
        Self {
            loaded: fonts.into(),
            ascii: [[None; 128]; 4],
            others: HashMap::new(),
            system: None,
            undrawn: BTreeSet::new(),
        }
    }

    pub fn glyph(&mut self, face: Face, character: char) -> Glyph {
        let known = self.ascii[face as usize]
            .get(character as usize)
            .copied()
            .unwrap_or_else(|| self.others.get(&(face, character)).copied());
        known.unwrap_or_else(|| {
            let glyph = self.find(face, character).unwrap_or_else(|| {
                self.undrawn.insert(character);
                self.glyph(Face::Regular, char::REPLACEMENT_CHARACTER)
            });
            match self.ascii[face as usize].get_mut(character as usize) {
                Some(slot) => *slot = Some(glyph),
                None => drop(self.others.insert((face, character), glyph)),
            }
            glyph
        })
    }

    fn find(&mut self, face: Face, character: char) -> Option<Glyph> {
        let take = |fonts: &mut [Font], font: usize| {
            fonts[font].take(character).map(|advance| Glyph { character, font, advance })
        };
        let loaded = std::iter::once(face as usize)
            .chain(0..self.loaded.len())
            .find_map(|font| take(&mut self.loaded, font));
        loaded.or_else(|| {
            self.loaded.push(self.system.get_or_insert_with(SystemFonts::new).with(character)?);
            let last = self.loaded.len() - 1;
            take(&mut self.loaded, last)
        })
    }

    /// The used fonts by number, ready to embed.
    pub fn embed(&self) -> Option<BTreeMap<usize, Subset>> {
        let used = self.loaded.par_iter().enumerate().filter(|(_, font)| !font.used.is_empty());
        used.map(|(number, font)| Some((number, font.subset()?))).collect()
    }
}

struct SystemFonts {
    database: fontdb::Database,
    /// The faces that cover any of a block of 256 characters, so that a long text opens each font once.
    by_block: HashMap<u32, Vec<fontdb::ID>>,
}

impl SystemFonts {
    fn new() -> Self {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        Self { database, by_block: HashMap::new() }
    }

    fn with(&mut self, character: char) -> Option<Font> {
        let database = &self.database;
        let covers = |id, mut characters: RangeInclusive<u32>| {
            let check = |data: &[u8], index| {
                FontRef::from_index(data, index).is_ok_and(|font| {
                    let charmap = font.charmap();
                    (font.glyf().is_ok() || font.cff().is_ok())
                        && font.colr().is_err()
                        && characters
                            .any(|code| charmap.map(code).is_some_and(|glyph| glyph != GlyphId::NOTDEF))
                })
            };
            database.with_face_data(id, check) == Some(true)
        };
        let code = u32::from(character);
        let faces = self.by_block.entry(code >> 8).or_insert_with(|| {
            let mut faces: Vec<_> =
                database.faces().filter(|face| covers(face.id, code & !0xff..=code | 0xff)).collect();
            faces.sort_by_key(|face| {
                (
                    face.style != fontdb::Style::Normal,
                    face.weight.0.abs_diff(400),
                    !face.post_script_name.contains("Sans"),
                )
            });
            faces.iter().map(|face| face.id).collect()
        });
        let load = |&id| database.with_face_data(id, |data, index| Font::new(data.to_vec(), index));
        faces
            .iter()
            .filter(|&&id| covers(id, code..=code))
            .filter_map(load)
            .find(|font| font.subset().is_some())
    }
}
