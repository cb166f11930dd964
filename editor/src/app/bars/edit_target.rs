//! Choosing where edits go and which variants are on, and the banner that says where they go.

use crate::state::{Action, Command, Project, Scope, Workspace};
use crate::theme::{self, colors};
use crate::widgets::{self, Button, Row, dropdown, icons, menu_heading, option};
use crate::words::count;
use crate::workspaces::changes;
use egui::{Panel, RichText, Ui};
use sandtable_format::layers::{Edition, Layer};
use sandtable_format::model::{Kind, name_or_id};

const PRINTED: &str = "The printed game";

/// What is clicked in the list of where edits go.
pub enum Choice {
    Target(Option<Layer>),
    /// The command that makes one.
    New(Command),
}

fn name_of(project: &Project, layer: &Layer) -> String {
    let name = project.game().name_of(layer.kind(), layer.path().last());
    format!("{} “{name}”", name_or_id(None, layer.kind().noun()))
}

/// The layers of one kind, under their heading in the list.
struct Group {
    title: &'static str,
    layers: Vec<Layer>,
    /// The command that adds another.
    new: Option<Command>,
}

fn groups(project: &Project) -> Vec<Group> {
    let game = project.game();
    let mut groups = Vec::new();
    let mut conditions = Vec::new();
    if let Some((id, scenario)) = project.in_force.scenario() {
        groups.push(Group {
            title: "Only in this scenario",
            layers: vec![Layer::Scenario(id.clone())],
            new: None,
        });
        for condition in scenario.conditions.keys() {
            conditions.push(Layer::Condition(id.clone(), condition.clone()));
        }
    }
    groups.extend([
        Group {
            title: "An optional rule",
            layers: game.variants.keys().cloned().map(Layer::Variant).collect(),
            new: Some(Command::AddVariant),
        },
        Group {
            title: "Only on some turns",
            layers: conditions,
            new: Some(Command::AddCondition),
        },
        Group {
            title: "Errata",
            layers: game.addenda.keys().cloned().map(Layer::Addendum).collect(),
            new: Some(Command::AddAddendum),
        },
    ]);
    groups
}

/// The list of where edits can go.
pub fn picker(ui: &mut Ui, project: &Project, widest: f32) -> Option<Choice> {
    let current = project.editing();
    let mut choice = None;
    let shown = current.map_or(PRINTED.into(), |layer| name_of(project, layer));
    let list = dropdown(ui, "Editing", Some(icons::PEN), &shown, widest, |ui| {
        ui.set_min_width(320.0);
        if option(ui, PRINTED, current.is_none()) {
            choice = Some(Choice::Target(None));
        }
        for Group { title, layers, new } in groups(project) {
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

/// The list in which optional rules are switched on and off.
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
            let response = row.show(ui, |painter, rect| {
                if is_on {
                    icons::TICK.paint(painter, rect.center(), ink);
                }
            });
            if response.clicked() {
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
    let fill = colors.panel.lerp_to_gamma(colors.addendum, 0.24);
    widgets::bar(ui, Panel::top("target banner"), 40.0, fill, |ui| {
        ui.painter().hline(
            ui.clip_rect().x_range(),
            ui.max_rect().bottom() - 1.0,
            (2.0, colors.addendum),
        );
        widgets::at_right(ui, |ui| {
            banner_buttons(ui, scope, layer);
            list_of_changes(ui, scope, layer);
            let rest = ui.available_rect_before_wrap();
            banner_text(&mut widgets::within(ui, "target", rest), scope, layer);
        });
    });
}

fn banner_buttons(ui: &mut Ui, scope: &mut Scope, layer: &Layer) {
    let finish = Button::new(format!("Finish this {}", layer.kind().noun()))
        .tip("Edits go to the game as printed again")
        .icon(icons::TICK);
    if finish.clicked(ui) {
        scope.actions.push(Action::ChooseTarget(None));
    }
    let Layer::Addendum(id) = layer else {
        return;
    };
    if scope.desk.workspace == Workspace::Addenda && scope.desk.addenda.entry() == Some(id) {
        return;
    }
    let open = Button::new("Open the entry").tip("See it in Addenda");
    if open.clicked(ui) {
        scope.actions.push(Action::Visit(layer.path()));
    }
}

fn list_of_changes(ui: &mut Ui, scope: &mut Scope, layer: &Layer) {
    let list = scope.project.value(&layer.path().key("changes"));
    let number = list.map_or(0, |list| list.members().len());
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
}

fn banner_text(ui: &mut Ui, scope: &Scope, layer: &Layer) {
    let colors = colors(ui);
    let (icon, _) = ui.allocate_exact_size(egui::vec2(18.0, 18.0), egui::Sense::hover());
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
}
