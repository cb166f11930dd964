//! Turning and bending a line of text.

use egui::emath::Rot2;
use egui::{Galley, Rect, vec2};
use std::sync::Arc;

/// Moves each letter, whole, to its place on an arc through the middle of the line. Letters come
/// in a few sizes only, and `stretch` makes up the difference, so that a name grows evenly with the map.
pub fn curved(galley: Arc<Galley>, angle: f32, bend: f32, stretch: f32) -> Arc<Galley> {
    let mut galley = Arc::unwrap_or_clone(galley);
    let middle = galley.rect.center();
    let length = galley.size().x.max(1.0) * stretch;
    // A short name is bent no tighter than its letters can stand.
    let tightest = 0.8 / (galley.size().y * stretch);
    let curvature = (bend / length).clamp(-tightest, tightest);
    galley.mesh_bounds = Rect::NOTHING;
    for placed in &mut galley.rows {
        let origin = middle - placed.pos.to_vec2();
        let visuals = &mut Arc::make_mut(&mut placed.row).visuals;
        for letter in visuals.mesh.vertices.chunks_mut(4) {
            let centre =
                letter.iter().map(|vertex| vertex.pos.x).sum::<f32>() / letter.len() as f32;
            let along = (centre - origin.x) * stretch;
            let turn = along * curvature;
            let foot = if curvature.abs() < 1e-6 {
                vec2(along, 0.0)
            } else {
                vec2(turn.sin(), 1.0 - turn.cos()) / curvature
            };
            for vertex in letter {
                let within = vec2(vertex.pos.x - centre, vertex.pos.y - origin.y) * stretch;
                vertex.pos =
                    origin + Rot2::from_angle(angle) * (foot + Rot2::from_angle(turn) * within);
            }
        }
        visuals.mesh_bounds = visuals.mesh.calc_bounds();
        galley.mesh_bounds |= visuals.mesh_bounds.translate(placed.pos.to_vec2());
    }
    Arc::new(galley)
}
