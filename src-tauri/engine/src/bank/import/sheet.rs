//! Delimited text and workbooks, as rows of cells.

use super::{MAX_QUESTIONS, columns, too_many};
use crate::{Error, Result};
use calamine::{DataRef, Reader, Xlsx};
use std::io::{self, Cursor, Read};

const MAX_UNPACKED_BYTES: u64 = 400 << 20;
const MAX_COLUMNS: usize = 200;
const MAX_ROWS: usize = MAX_QUESTIONS + columns::HEADER_WITHIN;

pub struct Row {
    /// As a spreadsheet program numbers it.
    pub number: usize,
    pub cells: csv::StringRecord,
}

pub struct Sheet {
    pub name: Option<String>,
    /// Without the empty ones.
    pub rows: Vec<Row>,
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// The separator under which the top of the file makes most sense, and whether it has a header then.
fn separator(text: &str) -> (u8, bool) {
    let judge = |delimiter: u8| {
        let top: Vec<_> =
            reader(text, delimiter).into_records().take(columns::HEADER_WITHIN).flatten().collect();
        let header_width = top.iter().filter(|row| columns::is_header(row)).map(|row| row.len()).max();
        let mut widths: Vec<usize> = top.iter().map(|row| row.len()).collect();
        widths.sort_unstable();
        (header_width, widths.get(widths.len() / 2).copied(), delimiter)
    };
    let best =
        [b'|', b'\t', b';', b','].into_iter().map(judge).max_by_key(|(header, usual, _)| (*header, *usual));
    best.map_or((b',', false), |(header, _, delimiter)| (delimiter, header.is_some()))
}

pub fn has_header(text: &str) -> bool {
    separator(text).1
}

pub fn delimited(text: &str) -> Result<Sheet> {
    let mut rows = Vec::new();
    let (mut number, mut last_start) = (0, 0);
    let mut reader = reader(text, separator(text).0);
    let mut cells = csv::StringRecord::new();
    while reader.read_record(&mut cells).map_err(|cause| Error::unreadable(cause.to_string()))? {
        last_start = cells.position().map_or(0, |position| position.byte() as usize);
        // The reader passes over empty lines, which a spreadsheet counts as rows.
        number += 1 + text.as_bytes()[last_start..].iter().take_while(|&&byte| byte == b'\n').count();
        if cells.iter().any(|cell| !cell.trim().is_empty()) {
            rows.push(Row { number, cells: cells.iter().take(MAX_COLUMNS).collect() });
        }
        if rows.len() > MAX_ROWS {
            return Err(too_many());
        }
    }
    // An open quotation mark silently swallows the rest of the file into one cell.
    let last = &text[last_start..];
    let last_cell = rows.last().and_then(|row| row.cells.iter().next_back()).unwrap_or_default();
    if last.matches('"').count() % 2 == 1 && last.ends_with(&format!("\"{}", last_cell.replace('"', "\"\"")))
    {
        return Err(Error::unreadable(format!(
            "row {number}: a quotation mark opens a cell and is never closed."
        )));
    }
    Ok(Sheet { name: None, rows })
}

fn not_a_workbook(cause: impl std::fmt::Display) -> Error {
    Error::unreadable(format!("it is not a readable xlsx workbook ({cause})."))
}

/// Counts what really comes out, since an archive's own size fields can lie.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(not_a_workbook)?;
    let mut left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(not_a_workbook)?;
        let size = if part.size() > left {
            part.size()
        } else {
            io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(not_a_workbook)?
        };
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn too_large() -> Error {
    Error::unreadable(format!(
        "it unpacks to more than {} MB, the limit for a workbook. Split it.",
        MAX_UNPACKED_BYTES >> 20
    ))
}

fn cell_text(value: &DataRef) -> String {
    match value {
        DataRef::Bool(truth) => if *truth { "TRUE" } else { "FALSE" }.to_owned(),
        DataRef::DateTime(moment) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => calamine::Data::from(other.clone()).to_string(),
    }
}

/// Streams the cells, because one stray cell far away would make a dense grid enormous.
pub fn workbook(bytes: &[u8]) -> Result<Vec<Sheet>> {
    check_unpacked_size(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(not_a_workbook)?;
    let names: Vec<String> = book
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet)
        .map(|sheet| sheet.name.clone())
        .collect();
    let mut sheets = Vec::new();
    // Many cells may share one long string, so the text is counted as well as the archive.
    let mut text_left = MAX_UNPACKED_BYTES as usize;
    for name in &names {
        let mut cells = book.worksheet_cells_reader(name).map_err(not_a_workbook)?;
        let mut rows: Vec<Row> = Vec::new();
        while let Some(cell) = cells.next_cell().map_err(not_a_workbook)? {
            let (row, column) = cell.get_position();
            let (number, column, text) = (row as usize + 1, column as usize, cell_text(cell.get_value()));
            text_left = text_left.checked_sub(text.len()).ok_or_else(too_large)?;
            if text.trim().is_empty() || column >= MAX_COLUMNS {
                continue;
            }
            if rows.last().is_none_or(|last| last.number != number) {
                rows.push(Row { number, cells: csv::StringRecord::new() });
            }
            if let Some(last) = rows.last_mut() {
                last.cells.extend(std::iter::repeat_n("", column.saturating_sub(last.cells.len())));
                last.cells.push_field(&text);
            }
            if rows.len() > MAX_ROWS {
                return Err(too_many());
            }
        }
        sheets.push(Sheet { name: (names.len() > 1).then(|| name.clone()), rows });
    }
    Ok(sheets)
}
