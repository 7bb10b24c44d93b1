//! Works out what each column of a spreadsheet holds.

use super::{ImportOptions, KeyStyle, Need, names, sheet::Row};
use crate::{Error, Result, text::words::excerpt};
use csv::StringRecord;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Title rows above the header are passed over, up to this many.
pub const HEADER_WITHIN: usize = 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Prompt,
    /// One option.
    Option,
    /// All the options, in one cell.
    Options,
    Key,
    /// Ticks the option of the same rank.
    Mark,
    /// A wrong option, where the key column holds the text of the right one.
    Wrong,
    /// Explains the option of the same rank.
    Reason,
    Explanation,
    Domain,
    Competency,
    Objective,
    Difficulty,
    Reference,
    Id,
    Kind,
    Picture,
    Ignore,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Column {
    pub heading: String,
    pub example: String,
    pub role: Role,
}

pub struct Layout {
    pub roles: Vec<Role>,
    pub headings: Vec<String>,
    /// The first row that holds a question.
    pub first_row: usize,
    pub numbering: Option<KeyStyle>,
}

fn recognise(headings: &StringRecord) -> Vec<Role> {
    let folded: Vec<String> = headings.iter().map(names::fold).collect();
    let role_of = |name: &String| {
        let labelled = names::labelled(name);
        let stem_role = labelled.and_then(|(stem, _)| names::role(stem)).map(|(role, _)| role);
        let marks = name
            .strip_suffix("correct")
            .map(|rest| rest.trim_start_matches("is").trim_end_matches("is"))
            .and_then(names::labelled);
        match (names::role(name), labelled) {
            (_, Some((stem, _))) if names::is_option_stem(stem) => Role::Option,
            (Some((role, _)), _) => {
                if name.len() > 1 || role == Role::Prompt {
                    role
                } else {
                    Role::Ignore
                }
            }
            _ if marks.is_some_and(|(stem, _)| names::is_option_stem(stem)) || name == "iscorrect" => {
                Role::Mark
            }
            (_, Some(("iscorrect", _))) => Role::Mark,
            (_, Some(("reason", _))) => Role::Reason,
            _ => match stem_role {
                Some(Role::Explanation) => Role::Reason,
                Some(role @ (Role::Key | Role::Wrong | Role::Reference)) => role,
                _ if name == "option" || name == "choice" => Role::Option,
                _ => Role::Ignore,
            },
        }
    };
    let mut roles: Vec<Role> = folded.iter().map(role_of).collect();
    // Beside other option columns, "Answer 1" and "Answer 2" are keys, and so is "Answers".
    let answer_like = |at: usize| {
        folded[at] == "answers" || names::labelled(&folded[at]).is_some_and(|(stem, _)| stem == "answer")
    };
    let holds_options = |role: Role| matches!(role, Role::Option | Role::Options);
    if (0..roles.len()).any(|at| holds_options(roles[at]) && !answer_like(at)) {
        (0..roles.len()).filter(|&at| answer_like(at)).for_each(|at| roles[at] = Role::Key);
    }
    // Of two columns that could be the prompt, the surer name wins.
    let surest = (0..roles.len())
        .filter(|&at| roles[at] == Role::Prompt)
        .min_by_key(|&at| (folded[at] != "questiontext", names::role(&folded[at]).map(|(_, rank)| rank)));
    roles
        .iter_mut()
        .enumerate()
        .filter(|(at, role)| **role == Role::Prompt && Some(*at) != surest)
        .for_each(|(_, role)| *role = Role::Ignore);
    roles
}

fn lacks(roles: &[Role]) -> Vec<&'static str> {
    let has = |wanted: &[Role]| roles.iter().any(|role| wanted.contains(role));
    let parts = [
        (has(&[Role::Prompt]), "the question"),
        (has(&[Role::Option, Role::Options, Role::Wrong]), "the options"),
        (has(&[Role::Key, Role::Mark]), "the key"),
    ];
    parts.into_iter().filter(|(present, _)| !present).map(|(_, part)| part).collect()
}

pub fn is_header(cells: &StringRecord) -> bool {
    cells.len() > 2 && lacks(&recognise(cells)).is_empty()
}

/// The first row that reads as a header, else the first of the usual width.
fn header_row(rows: &[Row]) -> usize {
    let top = &rows[..rows.len().min(HEADER_WITHIN)];
    let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.trim().is_empty()).count();
    let widest = top.iter().map(filled).max().unwrap_or(0);
    top.iter()
        .position(|row| is_header(&row.cells))
        .or_else(|| top.iter().position(|row| 2 * filled(row) > widest))
        .unwrap_or(0)
}

/// `rows` must not be empty.
pub fn layout(rows: &[Row], options: &ImportOptions) -> Result<Layout> {
    let at = header_row(rows);
    let headless = options.no_header == Some(true);
    let width = rows[at..].iter().take(HEADER_WITHIN).map(|row| row.cells.len()).max().unwrap_or(0);
    let heading =
        |column| rows[at].cells.get(column).filter(|_| !headless).unwrap_or_default().trim().to_owned();
    let headings: Vec<String> = (0..width).map(heading).collect();
    let mut roles = recognise(&headings.iter().collect());
    for (name, role) in options.columns.iter().flatten() {
        let by_number =
            name.parse::<usize>().ok().filter(|number| (1..=width).contains(number)).map(|number| number - 1);
        let column = by_number.or_else(|| {
            headings.iter().position(|heading| heading.to_lowercase() == name.trim().to_lowercase())
        });
        roles[column.ok_or_else(|| {
            Error::unreadable(format!(
                "it has no column \"{name}\". Its columns are: {}.",
                headings.join(", ")
            ))
        })?] = *role;
    }
    let first_row = at + usize::from(!headless);
    let missing = lacks(&roles);
    if !missing.is_empty() {
        let example = |column| {
            excerpt(rows.get(first_row).and_then(|row| row.cells.get(column)).unwrap_or_default(), 50)
        };
        let columns: Vec<Column> = (0..width)
            .map(|at| Column { heading: excerpt(&headings[at], 50), example: example(at), role: roles[at] })
            .collect();
        let listed: Vec<String> = columns
            .iter()
            .zip(1..)
            .map(|(column, number)| format!("{number} \"{}\"", column.heading))
            .collect();
        let message = format!(
            "no column was recognised as {}. The columns in row {} are: {}.",
            missing.join(" or "),
            rows[at].number,
            listed.join(", ")
        );
        return Err(Error::needs(Need::Columns { columns }, message));
    }
    let first_label = |at: usize| {
        names::labelled(&names::fold(&headings[at])).and_then(|(_, label)| label.parse::<usize>().ok())
    };
    let numbering = match (0..width).filter(|&at| roles[at] == Role::Option).filter_map(first_label).min() {
        Some(0) => Some(KeyStyle::FromZero),
        // "Index" hints at counting from 0 whatever the option columns are called.
        Some(1) if !headings.iter().any(|heading| names::fold(heading).ends_with("index")) => {
            Some(KeyStyle::FromOne)
        }
        _ => None,
    };
    Ok(Layout { roles, headings, first_row, numbering })
}

impl Layout {
    /// The columns of a role, in the order of their labels: "Option B" may stand left of "Option A".
    pub fn columns(&self, wanted: Role) -> Vec<usize> {
        let mut columns: Vec<usize> = (0..self.roles.len()).filter(|&at| self.roles[at] == wanted).collect();
        let label = |&at: &usize| {
            let folded = names::fold(&self.headings[at]);
            let (stem, label) = names::labelled(folded.strip_suffix("correct").unwrap_or(&folded))?;
            Some((stem.to_owned(), label.len(), label.to_owned()))
        };
        let labels: Option<Vec<_>> = columns.iter().map(label).collect();
        if labels.is_some_and(|labels| labels.windows(2).all(|pair| pair[0].0 == pair[1].0)) {
            columns.sort_by_key(label);
        }
        columns
    }
}
