//! Settings, and what the window needs to draw its frame.

use super::{Reading, Writing};
use crate::{
    AttemptId, Error, Result,
    content::Revisions,
    content::blueprint::Blueprint,
    exam::{attempt::Seat, form::ExtraTime},
    report::pdf::PaperSize,
    study::{
        milestone::Milestone,
        review::{Horizon, start_of},
    },
};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

const ROW: &str = "settings";
const MAX_NAME_CHARS: usize = 300;
const MAX_DAYS_AHEAD: i32 = 730;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Theme {
    Light,
    Dark,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub settings: Settings,
    pub blueprint: Blueprint,
    pub revisions: Revisions,
    pub exam: Option<AttemptId>,
    pub practice: Option<AttemptId>,
    /// An exam that was found expired and graded, which the user has not been shown.
    pub just_expired: Option<AttemptId>,
    /// Something that the user should be told.
    pub notice: Option<String>,
    pub data_folder: String,
    pub version: &'static str,
}

impl Settings {
    pub fn exam_day(&self) -> Option<Date> {
        self.exam_date.as_ref()?.parse().ok()
    }
}

impl Reading<'_> {
    fn default_settings(&self) -> Settings {
        let revision = &self.content.revisions.default;
        Settings { revision: revision.clone(), exam_revision: revision.clone(), ..Settings::default() }
    }

    /// A damaged setting has its default, and the second value tells that there was one.
    fn load_settings(&self) -> Result<(Settings, bool)> {
        let defaults = self.default_settings();
        let Some(stored) = self.store.setting(ROW)? else { return Ok((defaults, false)) };
        let fields: Map<String, Value> = serde_json::from_slice(&stored).unwrap_or_default();
        if let Some(settings) = self.changed(&defaults, fields.clone()).ok().filter(|_| !fields.is_empty()) {
            return Ok((settings, false));
        }
        let salvage =
            |settings: Settings, field| self.changed(&settings, Map::from_iter([field])).unwrap_or(settings);
        Ok((fields.into_iter().fold(defaults, salvage), true))
    }

    pub(super) fn settings(&self) -> Result<Settings> {
        Ok(self.load_settings()?.0)
    }

    /// Any change of the settings mends them.
    pub(super) fn settings_damage(&self) -> Result<Option<String>> {
        let notice = "Some settings were damaged, and are back at their defaults. Your results and notes are not affected.";
        Ok(self.load_settings()?.1.then(|| notice.to_owned()))
    }

    fn changed(&self, before: &Settings, changes: Map<String, Value>) -> Result<Settings> {
        let mut fields = serde_json::json!(before);
        for (name, value) in changes {
            *fields
                .get_mut(&name)
                .ok_or_else(|| Error::refused(format!("There is no setting \"{name}\".")))? = value;
        }
        let settings = serde_path_to_error::deserialize(fields)
            .map_err(|cause| Error::refused(format!("Setting {cause}.")))?;
        self.check_settings(&settings)?;
        // A date may be typed in several ways, and is kept in one.
        Ok(Settings { exam_date: settings.exam_day().map(|day| day.to_string()), ..settings })
    }

    fn check_settings(&self, settings: &Settings) -> Result<()> {
        [&settings.revision, &settings.exam_revision]
            .into_iter()
            .chain(&settings.learnt_revision)
            .try_for_each(|revision| self.content.revisions.require(revision))?;
        settings.extra_time.checked()?;
        check_name(&settings.name)?;
        if settings.exam_date.is_some() && settings.exam_day().is_none() {
            return Err(Error::refused("Write the exam date as year-month-day, such as 2027-03-15."));
        }
        if settings.minutes_per_day.is_some_and(|minutes| !(15..=720).contains(&minutes)) {
            return Err(Error::refused("Choose from 15 to 720 minutes a day."));
        }
        if settings.text_percent.is_some_and(|percent| !(80..=200).contains(&percent)) {
            return Err(Error::refused("Choose a text size from 80 to 200 percent."));
        }
        Ok(())
    }

    pub(super) fn overview(&self) -> Result<Overview> {
        Ok(Overview {
            settings: self.settings()?,
            blueprint: self.content.blueprint.clone(),
            revisions: self.content.revisions.clone(),
            exam: self.store.open_id(Seat::Exam)?,
            practice: self.store.open_id(Seat::Practice)?,
            just_expired: self.just_expired.take(),
            notice: self.settings_damage()?,
            data_folder: self.folder.display().to_string(),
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
        Horizon::new(self.wall_ms(), settings.exam_day().and_then(|day| start_of(day, &self.world.zone())))
    }
}

impl Writing<'_> {
    /// Changes only the named settings, so that two programs do not undo each other. Null stands for the default.
    pub(super) fn change_settings(&self, mut changes: Map<String, Value>) -> Result<Settings> {
        let before = self.settings()?;
        for (name, value) in changes.iter_mut().filter(|(_, value)| value.is_null()) {
            *value = serde_json::json!(self.default_settings())[name].take();
        }
        let settings = self.changed(&before, changes)?;
        if settings.exam_date != before.exam_date {
            if settings
                .exam_day()
                .is_some_and(|day| !(0..=MAX_DAYS_AHEAD).contains(&(day - self.today()).get_days()))
            {
                return Err(Error::refused("Choose an exam date from today up to two years ahead."));
            }
            self.store.set_milestone(&Milestone::PlanStart, Some(self.wall_ms()))?;
        }
        self.store.save_setting(ROW, &serde_json::json!(settings).to_string())?;
        Ok(settings)
    }
}

pub(super) fn check_name(name: &str) -> Result<()> {
    if name.chars().count() > MAX_NAME_CHARS {
        return Err(Error::refused(format!("A name may have at most {MAX_NAME_CHARS} characters.")));
    }
    Ok(())
}
