//! Settings, and what the window needs to draw its frame.

use super::App;
use crate::{
    AttemptId, Error, Result,
    content::Revisions,
    exam::{blueprint::Blueprint, form::ExtraTime},
    report::pdf::PaperSize,
    study::review::Horizon,
};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const MAX_NAME_CHARS: usize = 300;
const MAX_DAYS_AHEAD: i32 = 730;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Theme {
    Light,
    Dark,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Settings {
    /// Printed on reports.
    pub name: String,
    /// The toggle.
    pub revision: String,
    /// The plan, readiness and due reviews follow this one, whatever the toggle says.
    pub exam_revision: String,
    pub extra_time: ExtraTime,
    pub exam_date: Option<String>,
    pub minutes_per_day: Option<usize>,
    pub learnt_revision: Option<String>,
    /// Whether the plan's questions have been answered or skipped.
    pub plan_asked: bool,
    pub text_percent: Option<u32>,
    /// The system's when absent.
    pub theme: Option<Theme>,
    /// The locale's when absent.
    pub paper: Option<PaperSize>,
    /// Lets study use the questions that are held back for mock exams.
    pub release_reserve: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub settings: Settings,
    pub blueprint: Blueprint,
    pub revisions: Revisions,
    pub exam: Option<AttemptId>,
    pub practice: Option<AttemptId>,
    /// An exam that this very call found expired, and graded.
    pub just_expired: Option<AttemptId>,
    pub data_folder: String,
    pub version: &'static str,
}

impl Settings {
    pub fn exam_day(&self) -> Option<Date> {
        self.exam_date.as_ref()?.parse().ok()
    }
}

impl App {
    pub fn settings(&self) -> Result<Settings> {
        let mut settings: Settings = self.store.setting("settings")?.unwrap_or_default();
        let revisions = &self.content.revisions;
        for revision in [&mut settings.revision, &mut settings.exam_revision] {
            if revisions.require(revision).is_err() {
                revision.clone_from(&revisions.default);
            }
        }
        Ok(settings)
    }

    /// Changes only the named settings, so that two programs do not undo each other.
    pub fn change_settings(&self, changes: serde_json::Map<String, serde_json::Value>) -> Result<Settings> {
        self.store.write(|| {
            let before = self.settings()?;
            let mut fields = serde_json::json!(before);
            for (name, value) in changes {
                *fields
                    .get_mut(&name)
                    .ok_or_else(|| Error::refused(format!("There is no setting \"{name}\".")))? = value;
            }
            let settings: Settings = serde_path_to_error::deserialize(fields)
                .map_err(|cause| Error::refused(format!("Setting {cause}.")))?;
            self.check_settings(&settings, &before)?;
            if settings.exam_date != before.exam_date {
                self.store.set_mark(super::progress::PLAN_START, Some(self.wall_ms()))?;
            }
            self.store.save_setting("settings", &settings)?;
            Ok(settings)
        })
    }

    fn check_settings(&self, settings: &Settings, before: &Settings) -> Result<()> {
        [&settings.revision, &settings.exam_revision]
            .into_iter()
            .chain(&settings.learnt_revision)
            .try_for_each(|revision| self.content.revisions.require(revision))?;
        settings.extra_time.checked()?;
        check_name(&settings.name)?;
        if settings.exam_date.is_some() && settings.exam_date != before.exam_date {
            let day = settings.exam_day().ok_or_else(|| {
                Error::refused("Write the exam date as year-month-day, such as 2027-03-15.")
            })?;
            if !(0..=MAX_DAYS_AHEAD).contains(&(day - self.today()).get_days()) {
                return Err(Error::refused("Choose an exam date from today up to two years ahead."));
            }
        }
        if settings.minutes_per_day.is_some_and(|minutes| !(15..=720).contains(&minutes)) {
            return Err(Error::refused("Choose from 15 to 720 minutes a day."));
        }
        if settings.text_percent.is_some_and(|percent| !(80..=200).contains(&percent)) {
            return Err(Error::refused("Choose a text size from 80 to 200 percent."));
        }
        Ok(())
    }

    pub fn overview(&self) -> Result<Overview> {
        let was_open = self.store.open_id(true)?;
        let exam = self.settle()?;
        Ok(Overview {
            settings: self.settings()?,
            blueprint: self.content.blueprint.clone(),
            revisions: self.content.revisions.clone(),
            exam,
            practice: self.store.open_id(false)?,
            just_expired: was_open.filter(|_| exam.is_none()),
            data_folder: self.store.folder.display().to_string(),
            version: env!("CARGO_PKG_VERSION"),
        })
    }

    /// The revision asked for, else the toggle's.
    pub(super) fn revision(&self, asked: Option<&str>) -> Result<String> {
        match asked {
            Some(revision) => self.content.revisions.require(revision).map(|()| revision.to_owned()),
            None => Ok(self.settings()?.revision),
        }
    }

    pub(super) fn horizon(&self, settings: &Settings) -> Horizon {
        let start =
            settings.exam_day().and_then(|day| day.at(0, 0, 0, 0).to_zoned_datetime(self.world.zone()).ok());
        Horizon::new(self.wall_ms(), start.map(|start| start.timestamp().as_millisecond()))
    }
}

pub(super) fn check_name(name: &str) -> Result<()> {
    if name.chars().count() > MAX_NAME_CHARS {
        return Err(Error::refused(format!("A name may have at most {MAX_NAME_CHARS} characters.")));
    }
    Ok(())
}
