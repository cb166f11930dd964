//! The page of ready-made rules, and the panel in which one's blanks are filled.

use crate::canvas::{Canvas, marks};
use crate::state::{Notice, Page, RecipeInHand, Scope};
use crate::theme::{self, colors};
use crate::widgets::fields::{enter_text, text_box};
use crate::widgets::{self, Button, block, icons, note, stepper};
use crate::workspaces::page;
use crate::workspaces::sentence::tick_list::{self, MenuLine};
use crate::workspaces::sentence::values::{kind_named_at, lines_at, takes_hexes};
use egui::{Popup, PopupCloseBehavior, RichText, Ui};
use indexmap::{IndexMap, IndexSet};
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{Recipe, RecipeBlank, takes_several, toggled};
use sandtable_format::model::{Kind, Reading, Shape, kind_at};
use sandtable_format::wording::listed;
use sandtable_format::wording::sentence::Sentence;
use sandtable_scene::ink;

const ANY_PERIOD: &str = "Any";

/// The recipes that fit the search, by subject.
pub fn list(ui: &mut Ui, scope: &mut Scope) {
    let about = "Ready-made rules. Choose one and fill in its blanks. What it adds are ordinary rules, which you can change.";
    page::head(ui, scope, about, |_, _| {});
    ui.horizontal(|ui| filters(ui, scope));
    let desk = &scope.desk.rules;
    let sought = desk.recipe_sought.to_lowercase();
    let mut by_subject = IndexMap::<_, Vec<_>>::new();
    for recipe in Recipe::all().values() {
        let words = [
            &*recipe.name,
            &recipe.about,
            &recipe.period,
            &recipe.subject,
        ]
        .join(" ")
        .to_lowercase();
        let fits_period = desk
            .recipe_period
            .is_none_or(|it| it == recipe.period || recipe.period == ANY_PERIOD);
        if fits_period && sought.split_whitespace().all(|word| words.contains(word)) {
            by_subject.entry(&recipe.subject).or_default().push(recipe);
        }
    }
    if by_subject.is_empty() {
        note(
            ui,
            "No recipe has those words. You can still write the rule under Special rules.",
        );
    }
    ui.spacing_mut().item_spacing.y = 3.0;
    for (subject, recipes) in by_subject {
        ui.add_space(8.0);
        widgets::heading(ui, subject, |_| {});
        for recipe in recipes {
            row(ui, scope, recipe);
        }
    }
}

fn filters(ui: &mut Ui, scope: &mut Scope) {
    let desk = &mut scope.desk.rules;
    let id = egui::Id::unique("recipe sought");
    let width = (ui.available_width() - 190.0).min(320.0);
    text_box(
        ui,
        id,
        "Search the recipes",
        &mut desk.recipe_sought,
        "Search: night, bridge, morale…",
        width,
    );
    let periods: IndexSet<_> = Recipe::all()
        .values()
        .map(|it| it.period.as_str())
        .collect();
    widgets::dropdown(
        ui,
        "Period",
        None,
        desk.recipe_period.unwrap_or("Every period"),
        180.0,
        |ui| {
            let periods = periods.into_iter().filter(|&period| period != ANY_PERIOD);
            for period in std::iter::once(None).chain(periods.map(Some)) {
                if widgets::option(
                    ui,
                    period.unwrap_or("Every period"),
                    period == desk.recipe_period,
                ) {
                    desk.recipe_period = period;
                }
            }
        },
    );
}

fn row(ui: &mut Ui, scope: &mut Scope, recipe: &'static Recipe) {
    let is_chosen = scope
        .desk
        .rules
        .recipe
        .as_ref()
        .is_some_and(|it| it.recipe == recipe);
    let period = if recipe.period == ANY_PERIOD {
        ""
    } else {
        &recipe.period
    };
    let (rect, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 46.0), egui::Sense::click());
    widgets::Control::describe(&response, || {
        egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, &recipe.name)
    });
    let colors = colors(ui);
    let fill = if is_chosen {
        colors.tint
    } else if response.hovered() {
        colors.hover
    } else {
        colors.panel
    };
    ui.painter().rect_filled(rect, theme::RADIUS, fill);
    let width = rect.width() - 20.0;
    let left = egui::Align2::LEFT_CENTER;
    widgets::line_of_text(
        ui,
        rect.min + egui::vec2(10.0, 14.0),
        left,
        &recipe.name,
        theme::bold(13.0),
        colors.text,
        width,
    );
    widgets::line_of_text(
        ui,
        rect.min + egui::vec2(10.0, 32.0),
        left,
        &recipe.about,
        theme::body(12.0),
        colors.second,
        width,
    );
    widgets::line_of_text(
        ui,
        rect.right_top() + egui::vec2(-10.0, 14.0),
        egui::Align2::RIGHT_CENTER,
        period,
        theme::body(11.5),
        colors.faint,
        width,
    );
    if response.clicked() {
        let answers = recipe.usual_answers(scope.game());
        scope.desk.rules.recipe = Some(RecipeInHand { recipe, answers });
    }
}

/// The blanks of the chosen recipe, and the rules that it would add.
pub fn panel(ui: &mut Ui, scope: &mut Scope, canvas: &mut Canvas) {
    let Some(mut in_hand) = scope.desk.rules.recipe.clone() else {
        return block(ui, 16, |ui| {
            _ = note(ui, "Click a recipe to see its rules.")
        });
    };
    let recipe = in_hand.recipe;
    block(ui, 16, |ui| {
        widgets::title(ui, &recipe.name);
        note(ui, &recipe.about);
        for (key, blank) in &recipe.blanks {
            ui.label(&blank.label);
            ui.add_space(-4.0);
            if let Some(answer) = ask(ui, scope, canvas, blank, in_hand.answers.get(key)) {
                in_hand.answers.insert(key.clone(), answer);
            }
        }
        let obstacle = recipe
            .first_unanswered(&in_hand.answers)
            .map(|it| format!("Fill in “{}” first.", it.label));
        let add = Button::new("Add to the game")
            .icon(icons::PLUS)
            .primary()
            .tip("You can change its rules afterwards");
        if add.unless(obstacle).clicked(ui) {
            add_to_game(scope, in_hand.clone());
        }
    });
    widgets::section(ui, "It adds", |ui| preview(ui, scope, &in_hand));
    scope.desk.rules.recipe = Some(in_hand);
}

fn add_to_game(scope: &mut Scope, in_hand: RecipeInHand) {
    let RecipeInHand { recipe, answers } = in_hand;
    scope.edit_scenario(
        format!("Add {}", recipe.name),
        move |edit, desk, scenario| {
            let added = edit.add_recipe(recipe, &answers, scenario)?;
            desk.rules.turn_to(Page::Special);
            desk.rules.recipe = None;
            desk.notice = Some(Notice::done(format!("Added {}.", recipe.name)));
            if let Some(first) = added.first() {
                desk.rules.show(first);
            }
            Ok(())
        },
    );
}

/// The control of one blank. Returns its new answer.
fn ask(
    ui: &mut Ui,
    scope: &mut Scope,
    canvas: &mut Canvas,
    blank: &RecipeBlank,
    answer: Option<&Value>,
) -> Option<Value> {
    let game = scope.game();
    let chosen = answer.map_or(&[][..], Value::members);
    let Some(like) = blank.like() else {
        let (_, scenario) = scope.project.in_force.scenario()?;
        let names = scenario
            .reinforcements
            .iter()
            .map(|(id, it)| (Value::from(id), game.name_of_reinforcement(it)));
        let lines = names.map(|(id, name)| MenuLine::choice(&name, chosen.contains(&id), id));
        return drop_list(ui, &blank.label, lines.collect(), Closes::OnChoice);
    };
    if kind_named_at(&like).is_none() {
        return typed(ui, scope, blank, &like, answer);
    }
    let closes = if takes_several(&like) {
        Closes::OnClickOutside
    } else {
        Closes::OnChoice
    };
    let mut choice = drop_list(ui, &blank.label, lines_at(game, &like, chosen), closes);
    if takes_hexes(&like) {
        choice = choice.or(pick_hex(ui, scope, canvas, chosen));
    }
    match closes {
        Closes::OnChoice => choice,
        Closes::OnClickOutside => Some(toggled(answer, choice?)),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Closes {
    OnChoice,
    OnClickOutside,
}

fn drop_list(
    ui: &mut Ui,
    name: &str,
    lines: Vec<MenuLine<Value>>,
    closes: Closes,
) -> Option<Value> {
    let mut ticked = Vec::new();
    for line in &lines {
        if let MenuLine::Choice {
            words,
            is_ticked: true,
            ..
        } = line
        {
            ticked.push(words.as_str());
        }
    }
    let shown = if ticked.is_empty() {
        "Choose…".into()
    } else {
        listed(&ticked)
    };
    let opener = widgets::dropdown_button(ui, name, None, &shown, ui.available_width());
    if opener.clicked() {
        ui.data_mut(|data| data.remove::<String>(tick_list::search_id()));
    }
    let popup = Popup::menu(&opener).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        ui.set_width(opener.rect.width() - 12.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        if lines.is_empty() {
            note(ui, "The game has none to list.");
        }
        let choice = tick_list::show(ui, lines);
        if choice.is_some() && closes == Closes::OnChoice {
            ui.close();
        }
        choice
    });
    shown?.inner
}

fn typed(
    ui: &mut Ui,
    scope: &mut Scope,
    blank: &RecipeBlank,
    like: &Path,
    answer: Option<&Value>,
) -> Option<Value> {
    let shape = Shape::at(like)?;
    if let Shape::Number { .. } = shape {
        let number = answer.and_then(Value::as_number).unwrap_or(0.0) as i32;
        return stepper(ui, &blank.label, number, -9999..=9999).map(Value::from);
    }
    let text = answer.and_then(Value::as_text).unwrap_or_default();
    let (_, entered) = enter_text(
        ui,
        &like.key(&blank.label),
        &blank.label,
        text,
        "Such as 3-4",
        120.0,
    );
    let value = Value::from(entered?.trim());
    if shape.admits(&value).is_err() {
        scope.desk.notice = Some(Notice::problem(format!(
            "“{}” takes a number, or a span such as 3-4.",
            blank.label
        )));
        return None;
    }
    Some(value)
}

/// A small map, on which a click takes a hex in or leaves it out.
fn pick_hex(
    ui: &mut Ui,
    scope: &mut Scope,
    canvas: &mut Canvas,
    chosen: &[Value],
) -> Option<Value> {
    let project = scope.project;
    let ground = project.ground();
    let stage = canvas.inset(
        ui,
        project,
        &mut scope.desk.rules.camera,
        &project.piles,
        220.0,
    );
    stage.draw_counters(project, &project.piles);
    let names: Vec<_> = chosen.iter().filter_map(Value::as_text).collect();
    stage.draw(|drawing| {
        marks::area(
            drawing,
            &stage,
            project,
            ground.resolve(&names),
            ink::ACCENT,
        )
    });
    note(ui, "Click hexes on the map. The wheel zooms.");
    let hex = ground.layout.hex_at(stage.pointer()?);
    if !stage.response.clicked() || !ground.contains(hex) {
        return None;
    }
    Some(ground.label(hex).as_str().into())
}

/// Its rules as they would read in this game.
fn preview(ui: &mut Ui, scope: &Scope, in_hand: &RecipeInHand) {
    let Some(scenario) = scope.scenario_id() else {
        return;
    };
    let filled = in_hand
        .recipe
        .filled(scope.game(), &in_hand.answers, &scenario);
    let sentences = page::remembered(ui, ("recipe", format!("{filled:?}")), scope.project, || {
        let mut document = scope.project.in_force.reading.document.clone();
        for (path, value) in &filled {
            document.put(path.keys(), value.clone());
        }
        let reading = Reading::of(document);
        let told = |(path, _): &(Path, Value)| {
            let thing = Sentence::thing_at(path).unwrap_or(path.clone());
            let kind = kind_at(&thing)?;
            let words = match kind {
                Kind::State => "A marker.".into(),
                Kind::Tally => "A tally.".into(),
                _ => Sentence::at(&reading, &thing)?.to_string(),
            };
            Some((reading.game.name_of(kind, thing.last()), words))
        };
        filled.iter().filter_map(told).collect::<Vec<_>>()
    });
    for (name, words) in sentences.iter() {
        ui.label(RichText::new(name).font(theme::bold(12.5)));
        ui.add_space(-6.0);
        ui.colored_label(colors(ui).second, words);
    }
}
