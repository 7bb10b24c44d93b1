//! Spreadsheet rows to drafts. Cells are plain text unless they are plainly HTML.

use super::{
    Draft, Drafts, ImportOptions, Role, Row, Skipped,
    columns::{self, Layout},
    html, limits, names, parts, pattern,
    sheet::Sheet,
};
use crate::{
    Error, Result,
    bank::{Question, check::Fault},
    text::escape,
};
use foldhash::HashMap;
use rayon::prelude::*;

pub fn read(sheets: Vec<Sheet>, options: &ImportOptions, is_in_folder: bool) -> Result<Drafts> {
    let (mut drafts, mut first_error) = (Drafts::default(), None);
    let is_alone = !is_in_folder && sheets.iter().filter(|sheet| !sheet.is_hidden).count() == 1;
    for sheet in &sheets {
        let prefix = sheet.name.as_ref().map(|name| format!("sheet \"{name}\", ")).unwrap_or_default();
        if sheet.is_hidden {
            drafts.left_out.push(Skipped::left_out(
                prefix.trim_end_matches([',', ' ']).to_owned(),
                "it is hidden".to_owned(),
            ));
            continue;
        }
        let mut rest = &sheet.rows[..];
        while let Some(first) = rest.first() {
            let is_top = rest.len() == sheet.rows.len();
            match columns::layout(rest, options, is_alone && is_top) {
                Ok(layout) => {
                    let name =
                        sheet.name.iter().cloned().chain((!is_top).then(|| format!("row {}", first.number)));
                    drafts.parts.push(name.collect::<Vec<_>>().join("/"));
                    rest = read_block(rest, &layout, sheet, &prefix, &mut drafts)?;
                }
                Err(error) => {
                    let why = format!("from here on, {}", error.to_string().trim_end_matches('.'));
                    drafts.left_out.push(Skipped::new(
                        format!("{prefix}row {}", first.number),
                        vec![("no-header", why)],
                    ));
                    first_error.get_or_insert(error);
                    break;
                }
            }
        }
    }
    if drafts.parts.is_empty() && (first_error.is_some() || drafts.left_out.is_empty()) {
        return Err(first_error.unwrap_or_else(|| Error::unreadable("the file is empty.")));
    }
    let notes = [
        (sheets.iter().any(|sheet| sheet.is_cut), format!("Columns after the first {} are not read.", limits::MAX_COLUMNS)),
        (
            sheets.iter().any(|sheet| sheet.lacks_formats),
            "In an xls file, 25% reads as 0.25, superscripts read as ordinary text and hidden rows are read. Save it as xlsx if it has any.".to_owned(),
        ),
    ];
    drafts.notes.extend(notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note));
    Ok(drafts)
}

/// Reads the rows under one header, and gives back those after them.
fn read_block<'r>(
    rows: &'r [Row],
    layout: &Layout,
    sheet: &Sheet,
    prefix: &str,
    drafts: &mut Drafts,
) -> Result<&'r [Row]> {
    let body = &rows[layout.first_row..];
    // A pasted block brings its own header, perhaps in another order.
    let prompt_heading = layout.columns(Role::Prompt).first().map_or("", |&at| &layout.headings[at]);
    let starts_block = |row: &Row| {
        row.cells.iter().any(|cell| cell.trim().eq_ignore_ascii_case(prompt_heading))
            && columns::is_header(&row.cells)
    };
    let (block, rest) =
        body.split_at(body.iter().skip(1).position(starts_block).map_or(body.len(), |at| at + 1));
    limits::check_count(drafts.items.len() + block.len())?;
    let (reader, part) = (RowReader::new(layout, block, sheet.is_delimited), drafts.parts.len() - 1);
    drafts.items.par_extend(block.par_iter().map(|row| Draft {
        place: format!("{prefix}row {}", row.number),
        part,
        numbering: layout.numbering,
        ..reader.draft(row)
    }));
    drafts.columns.extend(layout.stated.clone());
    let titles = &rows[..layout.first_row - usize::from(layout.width.is_some())];
    let titles =
        titles.iter().filter(|row| !columns::is_header(&row.cells)).map(|row| row.number.to_string());
    let place = sheet.name.as_ref().map(|name| format!(" of sheet \"{name}\"")).unwrap_or_default();
    drafts.notes.extend(
        limits::listed(titles).map(|rows| format!("Rows above the header{place} are left out: {rows}.")),
    );
    drafts.notes.extend(
        limits::listed(layout.unread(block))
            .map(|names| format!("These columns{place} are not read: {names}.")),
    );
    let bare = block.iter().filter(|row| sheet.lacks_formats && reader.shows_number(row));
    drafts.notes.extend(limits::listed(bare.map(|row| row.number.to_string())).map(|rows| {
        format!("Check the numbers and times in these rows{place}, whose formats are lost: {rows}.")
    }));
    Ok(rest)
}

struct RowReader<'a> {
    layout: &'a Layout,
    columns: HashMap<Role, Vec<usize>>,
    html_columns: Vec<bool>,
    /// Between the options that share a cell.
    separator: Option<char>,
    /// An unquoted separator can shift a row's cells only in delimited text.
    can_shift: bool,
}

impl<'a> RowReader<'a> {
    fn new(layout: &'a Layout, rows: &[Row], can_shift: bool) -> Self {
        let mut columns: HashMap<Role, Vec<usize>> =
            layout.roles().map(|role| (role, layout.columns(role))).collect();
        // As many key columns as options, holding only ticks, are one mark per option.
        let count = |role| columns.get(&role).map_or(0, Vec::len);
        if count(Role::Key) > 1 && count(Role::Key) == count(Role::Option) {
            let ticks = |row: &Row| {
                columns[&Role::Key]
                    .iter()
                    .all(|&at| names::tick(row.cells.get(at).unwrap_or_default()).is_some())
            };
            if 2 * rows.iter().filter(|row| ticks(row)).count() > rows.len() {
                let marks = columns.remove(&Role::Key).unwrap_or_default();
                columns.insert(Role::Mark, marks);
            }
        }
        let list = columns.get(&Role::Options).or(columns.get(&Role::Wrong)).filter(|all| all.len() == 1);
        let separator =
            list.and_then(|list| parts::list_separator(rows.iter().filter_map(|row| row.cells.get(list[0]))));
        let html_columns =
            layout.headings.iter().map(|heading| heading.to_lowercase().contains("html")).collect();
        Self { layout, columns, html_columns, separator, can_shift }
    }

    fn cells<'r>(&'r self, row: &'r Row, role: Role) -> impl Iterator<Item = (usize, &'r str)> {
        let cell = |at: usize| {
            let cell = row.cells.get(at).unwrap_or_default();
            // After ", " the quotation marks were not read as such.
            cell.strip_prefix(" \"")
                .and_then(|inner| inner.trim_end().strip_suffix('"'))
                .unwrap_or(cell)
                .trim()
        };
        self.columns.get(&role).into_iter().flatten().map(move |&at| (at, cell(at)))
    }

    fn filled<'r>(&'r self, row: &'r Row, role: Role) -> impl Iterator<Item = &'r str> {
        self.cells(row, role).map(|(_, cell)| cell).filter(|cell| !cell.is_empty())
    }

    fn markdown(&self, row: &Row, role: Role) -> Vec<String> {
        let convert = |(at, cell): (usize, &str)| {
            if self.html_columns[at] || (role != Role::Option && html::is_document(cell)) {
                html::to_markdown(cell)
            } else {
                escape(cell)
            }
        };
        self.cells(row, role).map(convert).collect()
    }

    fn lists(&self, row: &Row, role: Role) -> Vec<String> {
        self.filled(row, role)
            .flat_map(|cell| parts::split_list(cell, self.separator))
            .take(limits::MAX_COLUMNS + 1)
            .map(|option| escape(&option))
            .collect()
    }

    /// "Answer 1" and "Answer 2" are parts of one key; other key columns each state it whole.
    fn written_keys(&self, row: &Row) -> Vec<String> {
        let (numbered, whole): (Vec<_>, Vec<_>) = self
            .cells(row, Role::Key)
            .filter(|(_, cell)| !cell.is_empty())
            .partition(|(at, _)| self.layout.is_labelled(*at));
        let joined = numbered.iter().map(|(_, cell)| *cell).collect::<Vec<_>>().join("\n");
        whole
            .into_iter()
            .map(|(_, cell)| cell.to_owned())
            .chain([joined])
            .filter(|key| !key.is_empty())
            .collect()
    }

    /// Whether its prompt or one of its options is a number, a date or a time, and nothing else.
    fn shows_number(&self, row: &Row) -> bool {
        pattern!(NUMBER, r"^-?[0-9][0-9 .:-]*$");
        let shown = [Role::Prompt, Role::Option, Role::Options, Role::Wrong];
        shown.into_iter().flat_map(|role| self.filled(row, role)).any(|cell| NUMBER.is_match(cell))
    }

    fn has_shifted(&self, row: &Row) -> bool {
        let overflows = self
            .layout
            .width
            .is_some_and(|width| row.cells.iter().skip(width).any(|cell| !cell.trim().is_empty()));
        self.can_shift
            && (overflows
                || self
                    .filled(row, Role::Explanation)
                    .any(|text| text.len() == 1 && text.starts_with(char::is_uppercase)))
    }

    fn fault(&self, row: &Row) -> Option<Fault> {
        // A spreadsheet that is saved as text keeps its errors as words.
        let is_error = |cell: &&str| ["#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!"].contains(cell);
        let errors =
            row.errors.iter().filter(|&&at| self.layout.reads(at)).filter_map(|&at| row.cells.get(at));
        let spelt = || self.filled(row, Role::Prompt).chain(self.filled(row, Role::Option)).filter(is_error);
        let is_about_errors = || spelt().nth(1).is_some();
        let spelt_out = (self.can_shift && row.cells.as_slice().contains('#') && !is_about_errors())
            .then(|| spelt().next());
        if row.is_hidden {
            Some(("hidden-row", "it is hidden".to_owned()))
        } else if let Some(error) = errors.chain(spelt_out.flatten()).next() {
            Some(("error-cell", format!("one of its cells holds {error}; recalculate the sheet and save it")))
        } else if self.has_shifted(row) {
            Some((
                "shifted-row",
                "its cells seem to have shifted; quote cells that hold the separator".to_owned(),
            ))
        } else {
            self.filled(row, Role::Picture).next().map(|_| html::picture_fault())
        }
    }

    fn draft(&self, row: &Row) -> Draft {
        let first = |role| self.filled(row, role).next().map(str::to_owned);
        let prose = |role| {
            self.markdown(row, role)
                .into_iter()
                .filter(|text| !text.is_empty())
                .reduce(|text, more| text + "\n\n" + &more)
        };
        let mut question = Question {
            id: first(Role::Id).unwrap_or_default(),
            prompt: parts::prompt(
                prose(Role::Scenario),
                prose(Role::Prompt).unwrap_or_default(),
                first(Role::Code),
            ),
            options: self.markdown(row, Role::Option),
            explanation: prose(Role::Explanation),
            reasons: self.markdown(row, Role::Reason),
            domain: first(Role::Domain),
            competency: first(Role::Competency),
            objective: first(Role::Objective),
            difficulty: first(Role::Difficulty),
            kind: first(Role::Kind).and_then(|kind| names::single_only(&kind)),
            references: self
                .filled(row, Role::Reference)
                .flat_map(str::lines)
                .take(limits::MAX_COLUMNS)
                .map(str::to_owned)
                .collect(),
            ..Question::default()
        };
        question.options.extend(self.lists(row, Role::Options));
        parts::strip_letters(&mut question.options);
        if question.reasons.len() != question.options.len() || question.reasons.iter().all(String::is_empty) {
            question.reasons.clear();
        }
        let mut fault = self.fault(row);
        let mut written_keys = self.written_keys(row);
        if question.options.is_empty() && self.columns.contains_key(&Role::Wrong) {
            parts::right_then_wrong(
                self.filled(row, Role::Key).map(escape).collect(),
                self.lists(row, Role::Wrong),
                &mut question,
            );
            written_keys.clear();
        }
        for (at, (_, mark)) in self.cells(row, Role::Mark).enumerate() {
            match names::tick(mark) {
                Some(true) => question.correct.push(at),
                Some(false) => {}
                None => {
                    fault =
                        Some(("key-out-of-range", format!("its mark \"{mark}\" is neither a tick nor empty")))
                }
            }
        }
        if question.options.len() > limits::MAX_COLUMNS {
            fault = Some(("option-count", format!("it has over {} options", limits::MAX_COLUMNS)));
        }
        Draft { question, written_keys, has_gaps: true, fault, ..Draft::default() }
    }
}
