//! A screen for the window that has none: it keeps egui's textures and fills its triangles, as a graphics card would.

use egui::epaint::{ColorImage, ImageData, Mesh, Primitive, Vertex};
use egui::{Color32, Pos2, Rect, TextureId, TexturesDelta, Vec2};
use egui_kittest::TestRenderer;
use std::collections::HashMap;
use std::{cell::RefCell, rc::Rc};

#[derive(Clone, Default)]
pub struct Screen(Rc<RefCell<HashMap<TextureId, ColorImage>>>);

impl TestRenderer for Screen {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        let mut textures = self.0.borrow_mut();
        for (id, change) in delta
            .set
            .drain()
            .flat_map(|(id, changes)| changes.into_iter().map(move |it| (id, it)))
        {
            let ImageData::Color(image) = change.image;
            match (change.pos, textures.get_mut(&id)) {
                (Some([left, top]), Some(whole)) => {
                    let width = whole.width();
                    let rows = image
                        .pixels()
                        .chunks(image.width().max(1))
                        .zip(whole.pixels_mut().chunks_mut(width).skip(top));
                    for (new, old) in rows {
                        old[left..][..new.len()].copy_from_slice(new);
                    }
                }
                _ => _ = textures.insert(id, (*image).clone()),
            }
        }
        for id in delta.free.drain() {
            textures.remove(&id);
        }
    }
}

impl Screen {
    pub fn picture(&self, ctx: &egui::Context, output: &egui::FullOutput) -> image::RgbImage {
        let scale = output.pixels_per_point;
        let textures = self.0.borrow();
        let size = ctx.content_rect().size() * scale;
        let mut picture = image::RgbImage::new(size.x as u32, size.y as u32);
        for clipped in ctx.tessellate(output.shapes.clone(), scale) {
            let Primitive::Mesh(Mesh {
                indices,
                vertices,
                texture_id,
            }) = clipped.primitive
            else {
                continue;
            };
            let clip = (clipped.clip_rect * scale).intersect(Rect::from_min_size(Pos2::ZERO, size));
            for corners in indices.as_chunks::<3>().0 {
                let corners = corners
                    .map(|index| vertices[index as usize])
                    .map(|it| Vertex {
                        pos: it.pos * scale,
                        ..it
                    });
                if let Some(texture) = textures.get(&texture_id) {
                    fill(&mut picture, corners, clip, texture);
                }
            }
        }
        picture
    }
}

fn fill(picture: &mut image::RgbImage, corners: [Vertex; 3], clip: Rect, texture: &ColorImage) {
    let cross =
        |a: Vec2, b: Vec2| f64::from(a.x) * f64::from(b.y) - f64::from(a.y) * f64::from(b.x);
    let [a, b, c] = corners.map(|corner| corner.pos);
    let area = cross(b - a, c - a);
    let bounds = Rect::from_points(&[a, b, c]).expand(0.5).intersect(clip);
    for y in (bounds.top().round() as u32..bounds.bottom().round() as u32).filter(|_| area != 0.0) {
        for x in bounds.left().round() as u32..bounds.right().round() as u32 {
            // Just off the middle, so that no pixel lies on the edge that two triangles share.
            let at = Pos2::new(x as f32 + 0.5013, y as f32 + 0.5029);
            let weights = [(b, c), (c, a), (a, b)]
                .map(|(from, to)| (cross(from - at, to - at) / area) as f32);
            if weights.iter().any(|&weight| weight < 0.0) {
                continue;
            }
            let uv = (0..3).fold(Vec2::ZERO, |sum, it| {
                sum + corners[it].uv.to_vec2() * weights[it]
            });
            let tint = blend(corners.map(|it| it.color), weights);
            let texel = sample(texture, uv);
            let [red, green, blue, alpha] =
                std::array::from_fn(|channel| tint[channel] * texel[channel] / 255.0);
            for (under, over) in picture
                .get_pixel_mut(x, y)
                .0
                .iter_mut()
                .zip([red, green, blue])
            {
                *under = (over + f32::from(*under) * (1.0 - alpha / 255.0)).round() as u8;
            }
        }
    }
}

fn blend<const N: usize>(colors: [Color32; N], weights: [f32; N]) -> [f32; 4] {
    std::array::from_fn(|channel| {
        (0..N)
            .map(|it| f32::from(colors[it][channel]) * weights[it])
            .sum()
    })
}

fn sample(texture: &ColorImage, uv: Vec2) -> [f32; 4] {
    let at = (uv * Vec2::new(texture.width() as f32, texture.height() as f32) - Vec2::splat(0.5))
        .max(Vec2::ZERO);
    let x = at.x as usize;
    let y = at.y as usize;
    let Vec2 { x: right, y: low } = at - at.floor();
    let texel =
        |(x, y): (usize, usize)| texture[(x.min(texture.width() - 1), y.min(texture.height() - 1))];
    let weights = [
        (1.0 - right) * (1.0 - low),
        right * (1.0 - low),
        (1.0 - right) * low,
        right * low,
    ];
    blend(
        [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)].map(texel),
        weights,
    )
}
