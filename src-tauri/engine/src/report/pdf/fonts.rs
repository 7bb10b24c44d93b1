//! Finds a font for every character, and embeds only the glyphs that were used.

use allsorts::{
    binary::read::ReadScope,
    font_data::FontData,
    subset::{CmapTarget, SubsetProfile, subset},
};
use printpdf::ParsedFont;
use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet, HashMap},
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

struct Font {
    data: Cow<'static, [u8]>,
    index: u32,
    used: BTreeSet<u16>,
}

pub struct Fonts {
    /// One per [`Face`], then any from the system.
    fonts: Vec<Font>,
    ascii: [[Option<Glyph>; 128]; 4],
    others: HashMap<(Face, char), Glyph>,
    system: Option<SystemFonts>,
    pub undrawn: BTreeSet<char>,
}

impl Font {
    fn new(data: impl Into<Cow<'static, [u8]>>, index: u32) -> Self {
        Self { data: data.into(), index, used: BTreeSet::new() }
    }

    fn take(&mut self, character: char) -> Option<f32> {
        let face = ttf_parser::Face::parse(&self.data, self.index).ok()?;
        let glyph = face.glyph_index(character).filter(|glyph| glyph.0 != 0)?;
        self.used.insert(glyph.0);
        Some(f32::from(face.glyph_hor_advance(glyph)?) / f32::from(face.units_per_em()))
    }

    fn subset(&self) -> Option<ParsedFont> {
        let glyphs: Vec<u16> = std::iter::once(0).chain(self.used.iter().copied()).collect();
        let file = ReadScope::new(&self.data).read::<FontData<'_>>().ok()?;
        let bytes = subset(
            &file.table_provider(self.index as usize).ok()?,
            &glyphs,
            &SubsetProfile::Minimal,
            CmapTarget::Unicode,
        )
        .ok()?;
        ParsedFont::from_bytes(&bytes, 0, &mut Vec::new())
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
            fonts: fonts.into(),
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
            .chain(0..self.fonts.len())
            .find_map(|font| take(&mut self.fonts, font));
        loaded.or_else(|| {
            self.fonts.push(self.system.get_or_insert_with(SystemFonts::new).with(character)?);
            let last = self.fonts.len() - 1;
            take(&mut self.fonts, last)
        })
    }

    /// The used fonts by number, ready to embed.
    pub fn embed(&self) -> Option<BTreeMap<usize, ParsedFont>> {
        let used = self.fonts.iter().enumerate().filter(|(_, font)| !font.used.is_empty());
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
        let covers = |id, mut characters: std::ops::RangeInclusive<u32>| {
            let check = |data: &[u8], index| {
                ttf_parser::Face::parse(data, index).is_ok_and(|face| {
                    let has_outlines = face.tables().glyf.is_some() || face.tables().cff.is_some();
                    has_outlines
                        && face.tables().colr.is_none()
                        && characters
                            .any(|code| char::from_u32(code).is_some_and(|c| face.glyph_index(c).is_some()))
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
