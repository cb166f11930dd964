//! Choosing where edits go and which variants are on, and the banner that says where they go.

use crate::state::Command;
use crate::state::{Action, Project, Scope, Workspace};
use crate::theme::{self, colors};
use crate::widgets::{self, Button, Row, dropdown, icons, menu_heading, option};
use crate::words::count;
use crate::workspaces::changes;
use egui::{Panel, RichText, Ui};
use sandtable_format::layers::{Edition, Layer};
use sandtable_format::model::{Kind, name_or_id};

const PRINTED: &str = "The printed game";

pub enum Choice {
    Target(Option<Layer>),
    /// The command that makes one.
    New(Command),
}

fn name_of(project: &Project, layer: &Layer) -> String {
    let name = project.game().name_of(layer.kind(), layer.path().last());
    format!("{} “{name}”", name_or_id(None, layer.kind().noun()))
}

pub fn picker(ui: &mut Ui, project: &Project, widest: f32) -> Option<Choice> {
    let game = project.game();
    let current = project.editing();
    let mut choice = None;
    let shown = current.map_or(PRINTED.into(), |layer| name_of(project, layer));
    let list = dropdown(ui, "Editing", Some(icons::PEN), &shown, widest, |ui| {
        ui.set_min_width(320.0);
        if option(ui, PRINTED, current.is_none()) {
            choice = Some(Choice::Target(None));
        }
        let scenario = project.in_force.scenario();
        let own = scenario.map(|(id, _)| Layer::Scenario(id.clone()));
        let conditions = scenario.into_iter().flat_map(|(of, scenario)| {
            scenario
                .conditions
                .keys()
                .map(|id| Layer::Condition(of.clone(), id.clone()))
        });
        let groups: [(_, Vec<_>, _); 4] = [
            ("Only in this scenario", own.into_iter().collect(), None),
            (
                "An optional rule",
                game.variants.keys().cloned().map(Layer::Variant).collect(),
                Some(Command::AddVariant),
            ),
            (
                "Only on some turns",
                conditions.collect(),
                Some(Command::AddCondition),
            ),
            (
                "Errata",
                game.addenda.keys().cloned().map(Layer::Addendum).collect(),
                Some(Command::AddAddendum),
            ),
        ];
        for (title, layers, new) in groups
            .into_iter()
            .filter(|(_, layers, new)| !layers.is_empty() || new.is_some())
        {
            menu_heading(ui, title);
            // It comes first, so that no long list hides it.
            if let Some(command) = new
                && option(ui, &command.name(), false)
            {
                choice = Some(Choice::New(command));
            }
            for layer in layers {
                if option(ui, &name_of(project, &layer), current == Some(&layer)) {
                    choice = Some(Choice::Target(Some(layer)));
                }
            }
        }
    });
    if current.is_some() {
        ui.painter().rect_stroke(
            list.rect,
            theme::RADIUS,
            (1.5, colors(ui).addendum),
            egui::StrokeKind::Inside,
        );
    }
    choice
}

pub fn variant_switches(ui: &mut Ui, project: &Project, edition: &mut Edition, widest: f32) {
    let game = project.game();
    let ink = colors(ui).accent;
    let on = game
        .variants
        .keys()
        .filter(|id| edition.variants.contains(id))
        .count();
    let shown = if on == 0 {
        "None on".into()
    } else {
        format!("{on} on")
    };
    dropdown(ui, "Variants", Some(icons::SWITCH), &shown, widest, |ui| {
        ui.set_min_width(260.0);
        for id in game.variants.keys() {
            let name = game.name_of(Kind::Variant, id);
            let is_on = edition.variants.contains(id);
            let row = Row {
                lead: 16.0,
                ..Row::new(&name, if is_on { "on" } else { "off" }, is_on)
            };
            if row
                .show(ui, |painter, rect| {
                    _ = is_on.then(|| icons::TICK.paint(painter, rect.center(), ink))
                })
                .clicked()
            {
                edition.variants.retain(|other| other != id);
                if !is_on {
                    edition.variants.push(id.clone());
                }
            }
        }
    });
}

/// Across every workspace, for as long as edits do not go to the printed game.
pub fn banner(ui: &mut Ui, scope: &mut Scope) {
    if scope.desk.workspace == Workspace::Playtest {
        return;
    }
    let Some(layer) = scope.project.editing() else {
        return;
    };
    let colors = colors(ui);
    let number = scope
        .project
        .value(&layer.path().key("changes"))
        .map_or(0, |list| list.members().len());
    widgets::bar(
        ui,
        Panel::top("target banner"),
        40.0,
        colors.panel.lerp_to_gamma(colors.addendum, 0.24),
        |ui| {
            ui.painter().hline(
                ui.clip_rect().x_range(),
                ui.max_rect().bottom() - 1.0,
                (2.0, colors.addendum),
            );
            widgets::at_right(ui, |ui| {
                if Button::new(format!("Finish this {}", layer.kind().noun()))
                    .tip("Edits go to the game as printed again")
                    .icon(icons::TICK)
                    .clicked(ui)
                {
                    scope.actions.push(Action::ChooseTarget(None));
                }
                if let Layer::Addendum(id) = layer
                    && (scope.desk.workspace != Workspace::Addenda
                        || scope.desk.addenda.entry() != Some(id))
                    && Button::new("Open the entry")
                        .tip("See it in Addenda")
                        .clicked(ui)
                {
                    scope.actions.push(Action::Visit(layer.path()));
                }
                let opener = Button::new(count(number, "change"))
                    .tip("List what it changes")
                    .icon(icons::DOWN)
                    .show(ui);
                egui::Popup::menu(&opener)
                    .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
                    .show(|ui| {
                        ui.set_width(620.0);
                        egui::ScrollArea::vertical()
                            .max_height(400.0)
                            .show(ui, |ui| changes::of_layer(ui, scope, layer));
                    });
                let rest = ui.available_rect_before_wrap();
                let ui = &mut widgets::within(ui, "target", rest);
                let (icon, _) =
                    ui.allocate_exact_size(egui::vec2(18.0, 18.0), egui::Sense::hover());
                icons::PEN.paint(ui.painter(), icon.center(), colors.addendum);
                let title = format!("You are editing the {}.", layer.describe(scope.game()));
                ui.add(egui::Label::new(RichText::new(title).font(theme::bold(13.0))).truncate());
                let effect = match layer {
                    Layer::Condition(..) => "Edits of charts and rules hold on its turns only.",
                    _ => "Edits in any workspace go into it.",
                };
                if ui.available_width() > 120.0 {
                    ui.add(egui::Label::new(RichText::new(effect).color(colors.second)).truncate());
                }
            });
        },
    );
}
