//! Where units went and where they fought, on the map.

use crate::canvas::Canvas;
use crate::state::balance::Version;
use crate::state::{Layer, Scope};
use crate::theme::{ON_PAPER, color32, colors};
use crate::widgets::{self, note};
use egui::{Panel, Ui, vec2};
use sandtable_engine::model::Color;
use sandtable_engine::scene::ink;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Heat {
    #[default]
    Movement,
    Combat,
}

pub fn show(ui: &mut Ui, scope: &mut Scope, canvas: &mut Canvas, version: &Version, heat: &mut Heat) {
    let (project, tally) = (scope.project, &version.tally);
    let (counts, color, what): (_, Color, _) = match heat {
        Heat::Movement => (&tally.movement, Color(ON_PAPER.addendum.to_array()), "units enter"),
        Heat::Combat => (&tally.combat, ink::ERROR, "attacks and shots fall on"),
    };
    let (most, games) = (counts.values().copied().max().unwrap_or(0), tally.games.len() as f64);
    // The root keeps the quieter hexes from fading out beside the busiest.
    let tint = |share: f64| color.faded(0.85 * share.sqrt());
    widgets::bar(ui, Panel::bottom("heat"), 44.0, colors(ui).panel, |ui| {
        *heat = widgets::segmented(ui, 190.0, &[(Heat::Movement, "Movement"), (Heat::Combat, "Combat")], Some(*heat))
            .unwrap_or(*heat);
        ui.add_space(8.0);
        let (_, scale) = ui.allocate_space(vec2(100.0, 14.0));
        ui.painter().rect_filled(scale, 0, color32(ink::SHEET));
        for step in 0..10 {
            let part = egui::Rect::from_min_size(scale.min + vec2(10.0 * step as f32, 0.0), vec2(10.0, 14.0));
            ui.painter().rect_filled(part, 0, color32(tint(f64::from(step + 1) / 10.0)));
        }
        note(ui, format!("In an average game, up to {:.1} {what} one hex.", most as f64 / games));
    });
    let stage = canvas.show(ui, project, scope.desk, &[], false);
    let (ground, visible) = (project.ground(), stage.camera.visible().inflate(2.0, 2.0));
    stage.draw(|drawing| {
        for (&hex, &times) in
            counts.iter().filter(|&(&hex, _)| ground.contains(hex) && visible.contains(ground.layout.centre(hex)))
        {
            drawing.fill(ground.layout.outline(hex), tint(times as f64 / most as f64));
        }
        if scope.desk.shows(Layer::Names) {
            project.scenery.draw_names(drawing, visible, stage.detail);
        }
    });
    if let Some((hex, &times)) = stage.pointer().and_then(|point| counts.get_key_value(&ground.layout.hex_at(point))) {
        stage.response.on_hover_text_at_pointer(format!(
            "{:.2} {what} {} in an average game.",
            times as f64 / games,
            ground.label(*hex)
        ));
    }
}
