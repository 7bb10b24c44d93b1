//! The topics, in an order in which a newcomer can learn them, read from `banks/syllabus.json`.

use crate::{Error, Result, error::Kind};
use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize)]
pub struct Syllabus {
    pub chapters: Vec<Chapter>,
}

#[derive(Debug, Deserialize)]
pub struct Chapter {
    pub id: String,
    pub title: String,
    pub topics: Vec<Topic>,
}

/// One idea that takes a few minutes to learn.
#[derive(Debug, Deserialize)]
pub struct Topic {
    pub id: String,
    pub title: String,
    pub competency: String,
    /// The topics to learn first. All of them come earlier.
    pub needs: Vec<String>,
    /// Its item on the checklist.
    pub skill: String,
    /// Other names that people search for.
    pub aliases: Vec<String>,
    /// In our judgement any MCP exam asks about it, so a short plan keeps it before others.
    #[serde(default)]
    pub prominent: bool,
}

/// Something to link to.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Titled {
    pub id: String,
    pub title: String,
}

impl Topic {
    pub fn titled(&self) -> Titled {
        Titled { id: self.id.clone(), title: self.title.clone() }
    }
}

impl Syllabus {
    pub fn topics(&self) -> impl Iterator<Item = &Topic> {
        self.chapters.iter().flat_map(|chapter| &chapter.topics)
    }

    pub fn get(&self, id: &str) -> Option<&Topic> {
        self.topics().find(|topic| topic.id == id)
    }

    pub fn require(&self, id: &str) -> Result<&Topic> {
        self.get(id).ok_or_else(|| Error::missing(Kind::Topic, id))
    }

    pub fn chapter_of(&self, topic: &str) -> Option<&Chapter> {
        self.chapters.iter().find(|chapter| chapter.topics.iter().any(|each| each.id == topic))
    }
}
