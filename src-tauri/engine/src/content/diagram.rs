//! The course's diagrams, written as a few lines of text in a fenced block.

use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Diagram {
    Sequence { title: String, parties: Vec<String>, messages: Vec<Message> },
    Zones { title: String, zones: Vec<Zone> },
    Weights,
}

/// An arrow between two parties, or a note when both are the same.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Message {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub reply: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Zone {
    pub name: String,
    pub boxes: Vec<String>,
    /// The label on the way to the next zone.
    pub link: String,
    pub boundary: bool,
}

impl Diagram {
    /// The words that it shows.
    pub fn labels(&self) -> Vec<&str> {
        let labels: Vec<&String> = match self {
            Self::Sequence { title, parties, messages } => [title]
                .into_iter()
                .chain(parties)
                .chain(messages.iter().map(|message| &message.label))
                .collect(),
            Self::Zones { title, zones } => [title]
                .into_iter()
                .chain(zones.iter().flat_map(|zone| zone.boxes.iter().chain([&zone.name, &zone.link])))
                .collect(),
            Self::Weights => Vec::new(),
        };
        labels.into_iter().map(String::as_str).collect()
    }

    /// None for any other language, or a line that is not understood.
    pub fn parse(language: &str, source: &str) -> Option<Self> {
        let lines = source
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(|line| line.split_once(':').map(|(head, rest)| (head.trim(), rest.trim())));
        let (titles, lines): (Vec<_>, Vec<_>) =
            lines.collect::<Option<Vec<_>>>()?.into_iter().partition(|(head, _)| *head == "title");
        let title = titles.first().map(|(_, title)| (*title).to_owned()).unwrap_or_default();
        match language {
            "weights" => Some(Self::Weights),
            "sequence" => sequence(title, &lines),
            "zones" => zones(title, &lines),
            _ => None,
        }
    }
}

fn sequence(title: String, lines: &[(&str, &str)]) -> Option<Diagram> {
    let mut parties: Vec<String> = Vec::new();
    let mut party = |name: &str| {
        parties.iter().position(|party| party == name.trim()).unwrap_or_else(|| {
            parties.push(name.trim().to_owned());
            parties.len() - 1
        })
    };
    let message = |&(head, label): &(&str, &str)| {
        let (from, to) = head
            .strip_prefix("note ")
            .map(|name| (name, name))
            .or_else(|| head.split_once("-->"))
            .or_else(|| head.split_once("->"))?;
        Some(Message {
            from: party(from),
            to: party(to),
            label: label.to_owned(),
            reply: head.contains("-->"),
        })
    };
    let messages = lines.iter().map(message).collect::<Option<_>>()?;
    Some(Diagram::Sequence { title, parties, messages })
}

fn zones(title: String, lines: &[(&str, &str)]) -> Option<Diagram> {
    let mut zones: Vec<Zone> = Vec::new();
    for &(head, rest) in lines {
        if let Some(name) = head.strip_prefix("zone ") {
            let boxes = rest.split('|').map(|name| name.trim().to_owned()).collect();
            zones.push(Zone { name: name.to_owned(), boxes, link: String::new(), boundary: false });
        } else {
            let zone = zones.last_mut().filter(|_| head == "link" || head == "boundary")?;
            (zone.link, zone.boundary) = (rest.to_owned(), head == "boundary");
        }
    }
    Some(Diagram::Zones { title, zones })
}
