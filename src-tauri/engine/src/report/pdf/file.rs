//! Writes finished pages as a tagged PDF, through printpdf.

use super::{
    Reader,
    fonts::{Fonts, Subset},
    pages::MARGIN,
    shapes::{Ink, Letters, Shape, Target, Text},
    shaping::Cluster,
};
use crate::{Error, Result};
use flate2::{Compression, write::ZlibEncoder};

use printpdf::{
    Actions, BorderArray, Codepoint, Color, Destination, DictItem, LineDashPattern, LinePoint,
    LinkAnnotation, OffsetDateTime, Op, PaintMode, PdfDocument, PdfFontHandle, PdfPage, PdfSaveOptions,
    Point, Pt, Rect, Rgb, StructElement, StructRole, StructureTree, TextItem, TextMatrix,
};
use rayon::prelude::*;
use std::{collections::BTreeMap, io::Write, rc::Rc};

/// lopdf's own level, 9, takes several times as long for a slightly smaller file.
const COMPRESSION: u32 = 2;

/// An entry of the outline.
pub struct Bookmark {
    pub title: String,
    /// One for the outermost.
    pub level: usize,
    /// Counted from one.
    pub page: usize,
}

pub struct File<'a> {
    pub title: &'a str,
    pub reader: &'a Reader,
    pub pages: Vec<Vec<Shape>>,
    pub structure: StructureTree,
    pub outline: Vec<Bookmark>,
}

impl File<'_> {
    pub fn write(mut self, fonts: &Fonts) -> Result<Vec<u8>> {
        let mut document = PdfDocument::new(self.title);
        let info = &mut document.metadata.info;
        info.creator = "MCPA Simulator".to_owned();
        if let Ok(now) = OffsetDateTime::from_unix_timestamp(self.reader.now_ms / 1000) {
            (info.creation_date, info.modification_date, info.metadata_date) = (now, now, now);
        }
        let subsets = fonts
            .embed()
            .ok_or_else(|| Error::refused("A system font that this document needs could not be embedded."))?;
        let fonts = subsets
            .into_iter()
            .map(|(number, subset)| {
                (number, (PdfFontHandle::External(document.add_font(&subset.font)), subset))
            })
            .collect();
        let (width, height) = self.reader.size.points();
        for shapes in self.pages {
            let painter =
                Painter { height, fonts: &fonts, structure: &mut self.structure, ops: Vec::new(), pen: None };
            document.pages.push(PdfPage::new(Pt(width).into(), Pt(height).into(), painter.page(shapes)));
        }
        document.structure = StructureTree { lang: Some("en".to_owned()), pdf_ua: true, ..self.structure };
        let options = PdfSaveOptions { subset_fonts: false, optimize: false, ..PdfSaveOptions::default() };
        save(document.to_lopdf_document(&options, &mut Vec::new()), self.outline)
            .map_err(|cause| Error::refused(format!("The PDF could not be made: {cause}.")))
    }
}

/// Adds what printpdf cannot: a nested outline, and quick compression.
fn save(mut file: lopdf::Document, outline: Vec<Bookmark>) -> lopdf::Result<Vec<u8>> {
    let (pages, mut open) = (file.get_pages(), Vec::new());
    for Bookmark { title, level, page } in outline {
        open.truncate(level - 1);
        let bookmark = lopdf::Bookmark::new(title, [0.0; 3], 0, pages[&(page as u32)]);
        open.push(file.add_bookmark(bookmark, open.last().copied()));
    }
    if let Some(outline) = file.build_outline() {
        file.catalog_mut()?.set("Outlines", outline);
    }

    let streams = file.objects.values_mut().filter_map(|object| object.as_stream_mut().ok());
    let new_encoder = || ZlibEncoder::new(Vec::new(), Compression::new(COMPRESSION));
    streams.filter(|stream| stream.allows_compression).par_bridge().try_for_each_init(
        new_encoder,
        |encoder, stream| {
            encoder.write_all(&stream.content)?;
            stream.set_content(encoder.reset(Vec::new())?);
            stream.dict.set("Filter", "FlateDecode");
            std::io::Result::Ok(())
        },
    )?;
    let options = lopdf::SaveOptions::builder()
        .use_object_streams(true)
        .use_xref_streams(true)
        .max_objects_per_stream(1000)
        .compression_level(COMPRESSION);
    let mut bytes = Vec::new();
    file.save_with_options(&mut bytes, options.build())?;
    Ok(bytes)
}

/// Turns one page's shapes into operations.
struct Painter<'a> {
    height: f32,
    fonts: &'a BTreeMap<usize, (PdfFontHandle, Subset)>,
    structure: &'a mut StructureTree,
    ops: Vec<Op>,
    /// The font, size and ink last set.
    pen: Option<(usize, f32, Ink)>,
}

fn color(ink: Ink) -> Color {
    let [_, red, green, blue] = ink.0.to_be_bytes().map(|part| f32::from(part) / 255.0);
    Color::Rgb(Rgb::new(red, green, blue, None))
}

/// Short numbers keep the file small.
fn rounded(points: f32) -> Pt {
    Pt((points * 20.0).round() / 20.0)
}

impl Painter<'_> {
    /// Lines and boxes first, as decoration; then the text, in reading order.
    fn page(mut self, shapes: Vec<Shape>) -> Vec<Op> {
        let mut texts = Vec::new();
        self.ops.push(Op::BeginArtifact);
        for shape in shapes {
            match shape {
                Shape::Text(text) => texts.push(text),
                Shape::Box { x, y, width, height, ink } => self.ops.extend([
                    Op::SetFillColor { col: color(ink) },
                    Op::DrawRectangle { rectangle: self.rectangle(x, y, width, height) },
                ]),
                Shape::Path { points, ink, thickness, dashed } => self.path(&points, ink, thickness, dashed),
            }
        }
        self.ops.extend([Op::EndArtifact, Op::StartTextSection]);
        // Tags are made in reading order, whereas a table's cells are set a line of each at a time.
        texts.sort_by_key(|text| text.tag.map_or(usize::MAX, |tag| tag.0));
        let mut texts = texts.into_iter().peekable();
        while let Some(tag) = texts.peek().map(|text| text.tag) {
            self.ops.push(tag.map_or(Op::BeginArtifact, |id| Op::BeginStructElement { id }));
            while let Some(text) = texts.next_if(|text| text.tag == tag) {
                self.linked(text);
            }
            self.ops.push(tag.map_or(Op::EndArtifact, |_| Op::EndStructElement));
        }
        self.ops.push(Op::EndTextSection);
        self.ops
    }

    fn point(&self, x: f32, y: f32) -> Point {
        Point { x: rounded(MARGIN + x), y: rounded(self.height - MARGIN - y) }
    }

    fn rectangle(&self, x: f32, y: f32, width: f32, height: f32) -> Rect {
        let Point { x, y } = self.point(x, y + height);
        let (width, height) = (rounded(width), rounded(height));
        Rect { x, y, width, height, mode: Some(PaintMode::Fill), winding_order: None }
    }

    fn path(&mut self, points: &[(f32, f32)], ink: Ink, thickness: f32, dashed: bool) {
        let points = points.iter().map(|&(x, y)| LinePoint { p: self.point(x, y), bezier: false }).collect();
        let dash = if dashed { LineDashPattern::new(0.0, &[3.0, 2.0]) } else { LineDashPattern::default() };
        self.ops.extend([
            Op::SetOutlineColor { col: color(ink) },
            Op::SetOutlineThickness { pt: Pt(thickness) },
            Op::SetLineDashPattern { dash },
            Op::DrawLine { line: printpdf::Line { points, is_closed: false } },
        ]);
    }

    fn linked(&mut self, mut text: Text) {
        let Some(target) = text.link.take().filter(|_| text.tag.is_some()) else { return self.text(text) };
        let (description, action) = match target {
            Target::Web(address) => (address.clone(), Actions::uri(address)),
            Target::Page(page) => (
                format!("Page {page}"),
                Actions::go_to(Destination::Xyz { page, left: None, top: None, zoom: None }),
            ),
        };
        let area = self.rectangle(text.x, text.y - text.size, text.width, 1.3 * text.size);
        let link = LinkAnnotation::new(area, action, Some(BorderArray::Solid([0.0; 3])), None, None);
        let id = self.structure.add(StructElement::new(StructRole::Link, text.tag));
        self.ops.push(Op::BeginStructElement { id });
        self.text(text);
        self.ops.extend([Op::LinkAnnotation { link: link.with_contents(description) }, Op::EndStructElement]);
    }

    fn text(&mut self, Text { x, y, font, size, ink, letters, .. }: Text) {
        let last = self.pen.replace((font, size, ink));
        if last.is_none_or(|last| (last.0, last.1) != (font, size)) {
            self.ops.push(Op::SetFont { font: self.fonts[&font].0.clone(), size: Pt(size) });
        }
        if last.is_none_or(|last| last.2 != ink) {
            self.ops.push(Op::SetFillColor { col: color(ink) });
        }
        match letters {
            Letters::Plain(text) => self.show(x, y, TextItem::Text(text)),
            Letters::Shaped(clusters) => self.shaped(&clusters, x, y, size),
        }
    }

    /// A word's text goes with it, since its glyphs need not spell that.
    fn shaped(&mut self, clusters: &[Rc<Cluster>], mut x: f32, y: f32, size: f32) {
        let text = clusters.iter().flat_map(|cluster| cluster.text.encode_utf16());
        let data = std::iter::once(0xfeff).chain(text).flat_map(u16::to_be_bytes).collect();
        let map = BTreeMap::from([("ActualText".to_owned(), DictItem::String { data, literal: false })]);
        self.ops.push(Op::BeginMarkedContentWithProperties {
            tag: "Span".to_owned(),
            properties: DictItem::Dict { map },
        });
        for cluster in clusters {
            for glyph in &cluster.glyphs {
                let id = self.fonts[&cluster.font].1.renumbered(glyph.id);
                let item = TextItem::GlyphIds(vec![Codepoint::with_cid(id, 0.0, glyph.text.clone())]);
                self.show(x + glyph.right * size, y - glyph.up * size, item);
            }
            x += cluster.advance * size;
        }
        self.ops.push(Op::EndMarkedContentWithProperties);
    }

    fn show(&mut self, x: f32, y: f32, item: TextItem) {
        let at = self.point(x, y);
        self.ops.extend([
            Op::SetTextMatrix { matrix: TextMatrix::Translate(at.x, at.y) },
            Op::ShowText { items: vec![item] },
        ]);
    }
}
