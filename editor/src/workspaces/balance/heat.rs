//! Where units went and where they fought, on the map.

use crate::canvas::Canvas;
use crate::state::Pile;
use crate::state::bot_batch::Version;
use crate::state::{MapLayer, Scope};
use crate::theme::{color32, colors};
use crate::widgets::{self, note};
use egui::{Panel, Ui, vec2};
use sandtable_exchange::print::heat_by_hex;
use sandtable_scene::{Heat, ink};
use std::sync::{Arc, LazyLock};

/// The heat map of a version, with its scale.
pub fn show(
    ui: &mut Ui,
    scope: &mut Scope,
    canvas: &mut Canvas,
    version: &Version,
    heat: &mut Heat,
) {
    let project = scope.project;
    let totals = &version.totals;
    let shown = *heat;
    let games = totals.games.len();
    let counts = heat_by_hex(shown, totals);
    widgets::bar(ui, Panel::bottom("heat"), 44.0, colors(ui).panel, |ui| {
        widgets::choose(
            ui,
            190.0,
            &[(Heat::Movement, "Movement"), (Heat::Combat, "Combat")],
            heat,
        );
        ui.add_space(8.0);
        let (_, scale) = ui.allocate_space(vec2(100.0, 14.0));
        ui.painter().rect_filled(scale, 0, color32(ink::SHEET));
        for step in 0..10 {
            let part = egui::Rect::from_min_size(
                scale.min + vec2(10.0 * step as f32, 0.0),
                vec2(10.0, 14.0),
            );
            ui.painter()
                .rect_filled(part, 0, color32(shown.tint(f64::from(step + 1) / 10.0)));
        }
        note(ui, shown.legend(counts, games));
    });
    static NO_PILES: LazyLock<Arc<[Pile]>> = LazyLock::new(Arc::default);
    let stage = canvas.show(ui, project, scope.desk, &NO_PILES, false);
    let ground = project.ground();
    let visible = stage.camera.visible().inflate(2.0, 2.0);
    stage.draw(|drawing| {
        shown.draw(drawing, ground, counts, visible);
        if scope.desk.shows(MapLayer::Names) {
            project.scenery.draw_names(drawing, visible, stage.detail);
        }
    });
    if let Some((hex, &times)) = stage
        .pointer()
        .and_then(|point| counts.get_key_value(&ground.layout.hex_at(point)))
    {
        stage.response.on_hover_text_at_pointer(format!(
            "{:.2} {} {} in an average game.",
            times as f64 / games as f64,
            shown.what(),
            ground.label(*hex)
        ));
    }
}
