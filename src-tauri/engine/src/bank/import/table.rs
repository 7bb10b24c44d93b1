//! Spreadsheet rows to drafts. Cells are plain text unless they are plainly HTML.

use super::{
    Draft, Drafts, ImportOptions, Role,
    columns::{self, Layout},
    html, names,
    sheet::{Row, Sheet},
};
use crate::{Error, Result, bank::Question, text::escape};
use std::collections::HashMap;

pub fn read(sheets: Vec<Sheet>, options: &ImportOptions) -> Result<Drafts> {
    let mut drafts = Drafts::default();
    let mut unrecognised = Vec::new();
    let mut numberings = Vec::new();
    for Sheet { name, rows } in sheets.into_iter().filter(|sheet| !sheet.rows.is_empty()) {
        let layout = match columns::layout(&rows, options) {
            Ok(layout) => layout,
            Err(error) => {
                unrecognised.push((name, error));
                continue;
            }
        };
        numberings.push(layout.numbering);
        let reader = RowReader::new(&layout, &rows[layout.first_row..]);
        let prefix = name.map(|name| format!("sheet \"{name}\", ")).unwrap_or_default();
        for row in rows.into_iter().skip(layout.first_row) {
            // Pasted blocks repeat the header.
            if !row.cells.iter().map(str::trim).eq(layout.headings.iter().map(String::as_str)) {
                drafts.push(Draft { place: format!("{prefix}row {}", row.number), ..reader.draft(&row) })?;
            }
        }
    }
    if numberings.is_empty() {
        return Err(unrecognised
            .into_iter()
            .next()
            .map_or_else(|| Error::unreadable("the file is empty."), |(_, error)| error));
    }
    for (name, _) in unrecognised {
        let fault =
            Some(("no-header", "it has no header row that names the question, options and key".to_owned()));
        drafts.push(Draft {
            place: format!("sheet \"{}\"", name.unwrap_or_default()),
            fault,
            ..Draft::default()
        })?;
    }
    drafts.numbering =
        numberings[0].filter(|first| numberings.iter().all(|numbering| *numbering == Some(*first)));
    Ok(drafts)
}

/// For formats that list the right answers apart from the wrong ones.
pub fn right_then_wrong(right: Vec<String>, wrong: Vec<String>, question: &mut Question) {
    question.correct = (0..right.len()).collect();
    question.options = right.into_iter().chain(wrong).collect();
}

struct RowReader {
    columns: HashMap<Role, Vec<usize>>,
    html_columns: Vec<bool>,
    width: usize,
}

impl RowReader {
    fn new(layout: &Layout, rows: &[Row]) -> Self {
        let mut columns: HashMap<Role, Vec<usize>> =
            layout.roles.iter().map(|&role| (role, layout.columns(role))).collect();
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
        let html_columns =
            layout.headings.iter().map(|heading| heading.to_lowercase().contains("html")).collect();
        let width = layout
            .headings
            .iter()
            .rposition(|heading| !heading.is_empty())
            .map_or(layout.headings.len(), |last| last + 1);
        let last_used = layout.roles.iter().rposition(|role| *role != Role::Ignore).unwrap_or(0);
        Self { columns, html_columns, width: width.max(last_used + 1) }
    }

    fn cells<'a>(&'a self, row: &'a Row, role: Role) -> impl Iterator<Item = (usize, &'a str)> {
        self.columns
            .get(&role)
            .into_iter()
            .flatten()
            .map(|&at| (at, row.cells.get(at).unwrap_or_default().trim()))
    }

    fn filled<'a>(&'a self, row: &'a Row, role: Role) -> impl Iterator<Item = &'a str> {
        self.cells(row, role).map(|(_, cell)| cell).filter(|cell| !cell.is_empty())
    }

    fn markdown(&self, row: &Row, role: Role) -> Vec<String> {
        let is_prose = matches!(role, Role::Prompt | Role::Explanation | Role::Reason);
        let convert = |(at, cell): (usize, &str)| {
            if self.html_columns[at] || (is_prose && html::is_document(cell)) {
                html::to_markdown(cell)
            } else {
                escape(cell)
            }
        };
        self.cells(row, role).map(convert).collect()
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
            prompt: prose(Role::Prompt).unwrap_or_default(),
            options: self.markdown(row, Role::Option),
            explanation: prose(Role::Explanation),
            reasons: self.markdown(row, Role::Reason),
            domain: first(Role::Domain),
            competency: first(Role::Competency),
            objective: first(Role::Objective),
            difficulty: first(Role::Difficulty),
            kind: first(Role::Kind).and_then(|kind| names::single_only(&kind)),
            references: self.filled(row, Role::Reference).flat_map(str::lines).map(str::to_owned).collect(),
            ..Question::default()
        };
        for list in self.filled(row, Role::Options) {
            let separator = ['\n', '|', ';'].into_iter().find(|&c| list.contains(c)).unwrap_or(',');
            question.options.extend(list.split(separator).map(escape));
        }
        if question.reasons.len() != question.options.len() || question.reasons.iter().all(String::is_empty) {
            question.reasons.clear();
        }
        let mut fault = first(Role::Picture).map(|_| html::picture_fault());
        if row.cells.iter().skip(self.width).any(|cell| !cell.trim().is_empty()) {
            fault = Some(("shifted-row", "it has more cells than the header, so its columns may have shifted; quote cells that hold the separator".to_owned()));
        }
        let mut written_key = self.filled(row, Role::Key).collect::<Vec<_>>().join("\n");
        if question.options.is_empty() && self.columns.contains_key(&Role::Wrong) {
            let texts = |role| self.filled(row, role).map(escape).collect();
            right_then_wrong(texts(Role::Key), texts(Role::Wrong), &mut question);
            written_key.clear();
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
        Draft { question, written_key: Some(written_key), fault, ..Draft::default() }
    }
}
