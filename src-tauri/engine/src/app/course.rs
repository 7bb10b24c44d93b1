//! Reading the course: its outline, lessons, reference pages and checklist.

use super::{Reading, Writing, questions::QuestionView};
use crate::{
    Error, QuestionKey, Result,
    content::{
        glossary::{Term, TermMarker},
        page::{Page, Piece, SOURCES_HEADING},
        syllabus::{Chapter, Titled, Topic},
        walkthrough::Walkthrough,
    },
    error::Kind,
    exam::{form::Order, result::Part},
    report::question::Wording,
    store::pools::Scope,
    study::{
        mastery::{Mastery, State},
        milestone::Milestone,
    },
    text::{self, Doc, Line},
};
use serde::Serialize;
use std::collections::HashMap;

const CHECK_QUESTIONS: usize = 2;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TopicEntry {
    pub id: String,
    pub title: String,
    pub competency: String,
    pub read: bool,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TopicView {
    #[serde(flatten)]
    pub entry: TopicEntry,
    pub needs: Vec<String>,
    pub state: State,
    /// The marks that it is likely to cost on a full exam, to one decimal.
    pub cost: f64,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChapterView<T> {
    pub id: String,
    pub title: String,
    pub topics: Vec<T>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outline {
    pub chapters: Vec<ChapterView<TopicEntry>>,
    /// The quick reference, the glossary and exam day.
    pub pages: Vec<Titled>,
    /// The first lesson that is not read.
    pub next: Option<Titled>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TermView {
    pub id: String,
    pub name: Line,
    pub meaning: Line,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageView {
    pub id: String,
    pub title: String,
    pub pieces: Vec<Piece>,
    /// Those that the text's spans name.
    pub terms: Vec<TermView>,
    pub sources: Doc,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lesson {
    #[serde(flatten)]
    pub page: PageView,
    pub revision: String,
    pub chapter: String,
    pub read: bool,
    pub needs: Vec<Titled>,
    pub previous: Option<Titled>,
    pub next: Option<Titled>,
    pub walkthroughs: Vec<Titled>,
    /// It reads differently under another revision.
    pub differs: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct LessonText {
    pub id: String,
    pub title: String,
    /// Markdown.
    pub text: String,
}

/// A question at the end of a lesson. Answered with the lesson in view, it counts towards nothing.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LessonCheck {
    pub question: QuestionKey,
    #[serde(flatten)]
    pub wording: Wording,
    pub choose: usize,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Skill {
    pub topic: String,
    pub text: String,
    pub state: State,
    pub ticked: bool,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChecklistGroup {
    /// The measured accuracy in this competency.
    pub part: Part,
    pub skills: Vec<Skill>,
}

fn page_view<'a>(page: Page, terms: impl Iterator<Item = &'a Term>) -> PageView {
    let (mut pieces, mut marker) = (page.pieces(), TermMarker::new(terms, &page.markdown));
    for piece in &mut pieces {
        if let Piece::Text { blocks } = piece {
            marker.mark(blocks);
        }
    }
    let term = |term: &&Term| TermView {
        id: term.id.clone(),
        name: text::parse_line(&term.name),
        meaning: text::parse_line(&term.meaning),
    };
    PageView {
        terms: marker.used.iter().map(term).collect(),
        sources: page.part(SOURCES_HEADING),
        id: page.id,
        title: page.title,
        pieces,
    }
}

fn entry(Topic { id, title, competency, .. }: &Topic, milestones: &HashMap<Milestone, i64>) -> TopicEntry {
    let read = milestones.contains_key(&Milestone::Read { topic: id.clone() });
    TopicEntry { id: id.clone(), title: title.clone(), competency: competency.clone(), read }
}

impl Reading<'_> {
    pub(super) fn topic_views<'a>(
        &self,
        topics: impl IntoIterator<Item = &'a Mastery<'a>>,
    ) -> Result<Vec<TopicView>> {
        let milestones = self.store.milestones()?;
        let view = |mastery: &Mastery| TopicView {
            entry: entry(mastery.topic, &milestones),
            needs: mastery.topic.needs.clone(),
            state: mastery.state,
            cost: (mastery.cost() * 10.0).round() / 10.0,
        };
        Ok(topics.into_iter().map(view).collect())
    }

    /// In teaching order.
    pub(super) fn topics(&self, revision: Option<String>) -> Result<Vec<TopicView>> {
        self.topic_views(&self.mastery(&self.revision(revision.as_deref())?)?)
    }

    /// `topics` has an item for each topic, in teaching order.
    pub(super) fn chapters<T>(&self, topics: Vec<T>) -> Vec<ChapterView<T>> {
        let mut topics = topics.into_iter();
        let chapter = |Chapter { id, title, topics: own }: &Chapter| ChapterView {
            id: id.clone(),
            title: title.clone(),
            topics: topics.by_ref().take(own.len()).collect(),
        };
        self.content.syllabus.chapters.iter().map(chapter).collect()
    }

    pub(super) fn outline(&self) -> Result<Outline> {
        let milestones = self.store.milestones()?;
        let topics: Vec<TopicEntry> =
            self.content.syllabus.topics().map(|topic| entry(topic, &milestones)).collect();
        let unread = topics.iter().find(|topic| !topic.read);
        Ok(Outline {
            next: unread.map(|topic| Titled { id: topic.id.clone(), title: topic.title.clone() }),
            pages: self.content.page_titles(),
            chapters: self.chapters(topics),
        })
    }

    pub(super) fn lesson(&self, topic: String, revision: Option<String>) -> Result<Lesson> {
        let (revision, syllabus) = (self.revision(revision.as_deref())?, &self.content.syllabus);
        let topic = syllabus.require(&topic)?;
        let page = self.content.lesson(topic, &revision)?;
        let is_reworded =
            |other: &String| self.content.lesson(topic, other).is_ok_and(|other| other.body() != page.body());
        let differs = self.content.revisions.ids().iter().any(is_reworded);
        let shown = self.content.walkthroughs()?.iter().filter(|each| each.topics.contains(&topic.id));
        Ok(Lesson {
            page: page_view(page, self.content.terms(&revision)?),
            differs,
            chapter: syllabus.chapter_of(&topic.id).map(|chapter| chapter.title.clone()).unwrap_or_default(),
            read: self.store.milestones()?.contains_key(&Milestone::Read { topic: topic.id.clone() }),
            needs: topic.needs.iter().filter_map(|need| syllabus.get(need)).map(Topic::titled).collect(),
            previous: syllabus.topics().take_while(|each| each.id != topic.id).last().map(Topic::titled),
            next: syllabus.topics().skip_while(|each| each.id != topic.id).nth(1).map(Topic::titled),
            walkthroughs: shown.map(Walkthrough::titled).collect(),
            revision: revision.clone(),
        })
    }

    pub(super) fn lesson_text(&self, topic: &str, revision: Option<&str>) -> Result<LessonText> {
        let Page { id, title, markdown, .. } =
            self.content.lesson(self.content.syllabus.require(topic)?, &self.revision(revision)?)?;
        Ok(LessonText { id, title, text: markdown })
    }

    pub(super) fn page(&self, id: String) -> Result<PageView> {
        let page = self.content.pages(&self.revision(None)?)?.into_iter().find(|page| page.id == id);
        Ok(page_view(page.ok_or_else(|| Error::missing(Kind::Page, id))?, std::iter::empty()))
    }

    pub(super) fn checklist(&self) -> Result<Vec<ChecklistGroup>> {
        let revision = self.revision(None)?;
        let scores = self.competency_scores(&self.recent_answers(&revision)?);
        let (milestones, topics) = (self.store.milestones()?, self.mastery_given(&scores, &revision)?);
        let skill = |Mastery { topic, state, .. }: &Mastery| Skill {
            topic: topic.id.clone(),
            text: topic.skill.clone(),
            state: *state,
            ticked: milestones.contains_key(&Milestone::Ticked { topic: topic.id.clone() }),
        };
        let group = |part: Part| ChecklistGroup {
            skills: topics.iter().filter(|mastery| mastery.topic.competency == part.id).map(skill).collect(),
            part,
        };
        Ok(scores.into_iter().map(group).collect())
    }
}

impl Writing<'_> {
    pub(super) fn set_milestone(&self, milestone: Milestone, on: bool) -> Result<()> {
        if let Milestone::Read { topic } | Milestone::Ticked { topic } = &milestone {
            self.content.syllabus.require(topic)?;
        }
        self.start_plan()?;
        self.store.set_milestone(&milestone, on.then(|| self.wall_ms()))
    }

    /// The topic's first questions that are not held back. Showing them makes them seen.
    pub(super) fn lesson_checks(&self, topic: String, revision: Option<String>) -> Result<Vec<LessonCheck>> {
        let revision = self.revision(revision.as_deref())?;
        let pool = self.pool(Scope::BuiltIn, &revision)?;
        let mut own = self.offered(&pool, &revision)?;
        own.retain(|question| question.traits.topic.as_ref() == Some(&topic) && !question.on_paper);
        own.truncate(CHECK_QUESTIONS);
        self.store.mark_first_seen(own.iter().map(|question| question.key), self.wall_ms())?;
        own.iter()
            .map(|studied| {
                let question = self.store.version(studied.version)?;
                let choose = question.under(Some(&revision)).correct.len();
                Ok(LessonCheck {
                    question: studied.key,
                    wording: Wording::new(&question, &Order::unchanged(&question)),
                    choose,
                })
            })
            .collect()
    }

    pub(super) fn answer_check(
        &self,
        question: QuestionKey,
        letters: Vec<char>,
        revision: Option<String>,
    ) -> Result<QuestionView> {
        let (shown, revision) = (self.uncover(question)?, self.revision(revision.as_deref())?);
        let explained = self.explainer()?.explain(
            &shown,
            &Order::unchanged(&shown),
            shown.reading(&revision),
            Some(&letters),
        );
        self.question_view(question, explained)
    }
}
