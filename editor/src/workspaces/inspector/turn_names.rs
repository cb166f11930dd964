//! What a scenario's turns are called, and filling that in by hours or by days.

use crate::state::Scope;
use crate::widgets::fields::{Field, text_box};
use crate::widgets::{self, Button, icons, labelled, note, stay_on_top, stepper};
use egui::{Popup, PopupCloseBehavior, Ui};
use jiff::ToSpan;
use jiff::civil::{Date, Time};
use sandtable_exchange::import::sheet::read_day;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::Scenario;
use sandtable_format::pattern;
use sandtable_format::wording::abridged;

#[derive(Clone)]
struct Filling {
    is_by_days: bool,
    time: String,
    minutes: i32,
    day: String,
    days: i32,
}

impl Default for Filling {
    fn default() -> Self {
        Self {
            is_by_days: false,
            time: "11:00".into(),
            minutes: 60,
            day: "1 July".into(),
            days: 1,
        }
    }
}

impl Filling {
    /// From turn 1, so that the first turn of the scenario has the name that was typed.
    fn names(&self, scenario: &Scenario) -> Result<Vec<String>, &'static str> {
        let first = i64::from(scenario.first_turn());
        let steps = (1..=i64::from(scenario.turns.unwrap_or(1))).map(|turn| turn - first);
        if self.is_by_days {
            let start = read_date(&self.day).ok_or("Write the day as 1 July or 1 July 1863.")?;
            let day = |step: i64| start.saturating_add((step * i64::from(self.days)).days());
            return Ok(steps
                .map(|step| day(step).strftime("%-d %B").to_string())
                .collect());
        }
        let start = read_time(&self.time).ok_or("Write the time as 11:00 or 3 pm.")?;
        let time = |step: i64| start.wrapping_add((step * i64::from(self.minutes)).minutes());
        let style = if self.time.to_lowercase().contains('m') {
            "%-I:%M %P"
        } else {
            "%H:%M"
        };
        Ok(steps
            .map(|step| time(step).strftime(style).to_string())
            .collect())
    }

    fn show(&mut self, ui: &mut Ui, id: egui::Id) {
        let ways = [(false, "By hours"), (true, "By days")];
        widgets::choose(ui, 270.0, &ways, &mut self.is_by_days);
        let (first, step, unit, most) = if self.is_by_days {
            (&mut self.day, &mut self.days, "days", 366)
        } else {
            (&mut self.time, &mut self.minutes, "minutes", 1440)
        };
        labelled(ui, "First turn", |ui| {
            text_box(ui, id.with(unit), "The first turn is", first, "", 180.0);
        });
        labelled(ui, "Each is", |ui| {
            *step = stepper(ui, "Length of a turn", *step, 1..=most).unwrap_or(*step);
            widgets::beside(ui, unit);
        });
    }
}

fn read_time(text: &str) -> Option<Time> {
    let any_time =
        pattern!(r"(?i)^\s*([0-9]{{1,2}}?)[:.h ]?([0-9]{{2}})?\s*(?:([ap])\.?m\.?)?\s*$");
    let whole_hour = pattern!(r"(?i)^\s*([0-9]{{1,2}})()\s*(?:([ap])\.?m\.?)?\s*$");
    let found = whole_hour
        .captures(text)
        .or_else(|| any_time.captures(text))?;
    let mut hour: i8 = found[1].parse().ok()?;
    let minute = found
        .get(2)
        .and_then(|it| it.as_str().parse().ok())
        .unwrap_or(0);
    if let Some(half) = found.get(3) {
        hour %= 12;
        if half.as_str().eq_ignore_ascii_case("p") {
            hour += 12;
        }
    }
    Time::new(hour, minute, 0, 0).ok()
}

/// The year matters only to February, so one may be left out.
fn read_date(text: &str) -> Option<Date> {
    let year = pattern!(r"\b1[0-9]{{3}}\b")
        .find(text)
        .and_then(|it| it.as_str().parse().ok());
    let day = read_day(text).or_else(|_| read_day(&format!("{text} 2001")));
    let day = day
        .or_else(|_| read_day(&pattern!(r"\b1[0-9]{{3}}\b").replace(text, "2004")))
        .ok()?;
    let date: Date = day.to_string().parse().ok()?;
    date.with().year(year.unwrap_or(date.year())).build().ok()
}

/// `path` is the scenario's.
pub fn show(ui: &mut Ui, scope: &mut Scope, path: &Path, scenario: &Scenario) {
    let list = path.key("turn_names");
    let opener = Button::new("Fill by hours or days…")
        .icon(icons::CALENDAR)
        .tip("Name every turn at once")
        .show(ui);
    Popup::menu(&opener)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| fill_form(ui, scope, &list, scenario, opener.id.with("filling")));
    let shown = (!scenario.turn_names.is_empty()).then(|| scenario.turn_names.join("; ").into());
    let target = list.clone();
    let write = move |edit: &mut sandtable_format::edit::Edit, typed: Option<Value>| {
        let typed = typed.as_ref().and_then(Value::as_text);
        edit.write(
            &target,
            typed.map(|it| Value::list(it.split([';', '\n']).map(str::trim))),
        )
    };
    Field::new("Names of turns", &list)
        .plain_text()
        .through(shown, write)
        .prose(1)
        .show(ui, scope);
    note(ui, "From turn 1, parted by semicolons: Dawn; Noon; Dusk");
}

/// The form that names every turn at once. What is typed in it is kept under `id`.
fn fill_form(ui: &mut Ui, scope: &mut Scope, list: &Path, scenario: &Scenario, id: egui::Id) {
    stay_on_top(ui);
    ui.set_width(270.0);
    ui.spacing_mut().item_spacing.y = 6.0;
    let mut filling = ui
        .data(|data| data.get_temp::<Filling>(id))
        .unwrap_or_default();
    filling.show(ui, id);
    let names = filling.names(scenario);
    ui.data_mut(|data| data.insert_temp(id, filling));
    let skipped = scenario.first_turn() as usize - 1;
    note(
        ui,
        names.as_ref().map_or_else(
            |why| why.to_string(),
            |all| abridged(&all[skipped.min(all.len())..].join(", "), 80),
        ),
    );
    let button = Button::new("Name the turns")
        .primary()
        .tip("It replaces the names that they have");
    if button
        .unless(names.as_ref().err().map(ToString::to_string))
        .clicked(ui)
        && let Ok(names) = names
    {
        let list = list.clone();
        scope.edit("Name the turns", move |edit, _| {
            edit.set(&list, Value::list(names))
        });
        ui.close();
    }
}
