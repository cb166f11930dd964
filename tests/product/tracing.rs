//! Tracing a scan: aligning it, the proposal, art, and what becomes of the picture's file.

use crate::designer::{Designer, FORD};
use crate::scans::{Scanned, TERRAINS};
use egui::{Key, Pos2, vec2};
use kurbo::Vec2;
use sandtable_exchange::disk::read_game;
use sandtable_exchange::import::tracing::{Corners, find_lattice};
use sandtable_format::hex::{Hex, Layout, Orientation, Shifted};
use sandtable_format::layers::{Edition, InForce};

impl Designer {
    fn load_scan(&mut self, scanned: &Scanned, has_grid: bool) -> &mut Self {
        let elsewhere = tempfile::tempdir().unwrap();
        let file = elsewhere.path().join("My scan.jpg");
        scanned.picture(has_grid).save(&file).unwrap();
        self.click("Trace a scan")
            .click("Choose a picture…")
            .fill("File", file.to_str().unwrap())
    }

    /// Clicks a few pixels beside each centre, as a hand does.
    fn click_centres(&mut self, scanned: &Scanned, hexes: [Hex; 3]) -> &mut Self {
        for (hex, slip) in hexes
            .into_iter()
            .zip([vec2(3.0, -2.0), vec2(-2.0, 3.0), vec2(2.0, 2.0)])
        {
            let canvas = self.control("Map canvas").rect().shrink(10.0);
            let size = vec2(scanned.size.0 as f32, scanned.size.1 as f32);
            let longer_side = (canvas.size() / size).min_elem() * size.max_elem();
            let at = scanned.centre(hex);
            self.click_at(canvas.center() + vec2(at.x as f32, at.y as f32) * longer_side + slip);
        }
        self
    }

    fn place_of(&self, hex: Hex) -> Pos2 {
        self.window
            .state()
            .on_screen(|_, ground| ground.layout.centre(hex))
            .unwrap()
    }

    fn saved_game(&mut self) -> InForce {
        self.save();
        InForce::resolve(
            read_game(&self.file()).unwrap().document(),
            &Edition::default(),
            None,
        )
    }

    /// How many meshes of a picture's texture the last frame painted.
    fn pictures_painted(&self) -> usize {
        fn count(shape: &egui::Shape, is_scan: &dyn Fn(egui::TextureId) -> bool) -> usize {
            match shape {
                egui::Shape::Vec(shapes) => shapes.iter().map(|shape| count(shape, is_scan)).sum(),
                egui::Shape::Mesh(mesh) => {
                    usize::from(is_scan(mesh.texture_id) && mesh.calc_bounds().width() > 100.0)
                }
                _ => 0,
            }
        }
        let textures = self.window.ctx.tex_manager();
        let is_scan = |id| {
            textures
                .read()
                .meta(id)
                .is_some_and(|meta| meta.name.starts_with("pictures/"))
        };
        self.window
            .output()
            .shapes
            .iter()
            .map(|clipped| count(&clipped.shape, &is_scan))
            .sum()
    }
}

/// How far the worst of a scan's corner hexes lies from the map's, in map units.
fn misalignment(game: &InForce, scanned: &Scanned, moved: impl Fn(Hex) -> Hex) -> f64 {
    let layout = game.reading.ground.layout;
    let placement = game
        .game()
        .map
        .as_ref()
        .unwrap()
        .scan
        .as_ref()
        .unwrap()
        .placement(layout)
        .unwrap();
    let gaps = scanned
        .corners()
        .map(|hex| (placement * scanned.centre(hex)).distance(layout.centre(moved(hex))));
    gaps.into_iter().fold(0.0, f64::max)
}

fn wrong_hexes(game: &InForce, scanned: &Scanned) -> Vec<Hex> {
    let name = |hex| {
        game.game()
            .terrain
            .get_index(game.reading.ground.terrain(hex)[0])
            .unwrap()
            .0
            .as_str()
    };
    scanned
        .hexes()
        .filter(|&hex| !name(hex).eq_ignore_ascii_case(TERRAINS[scanned.terrain(hex)].0))
        .collect()
}

#[test]
fn a_turned_and_scaled_picture_is_aligned_numbered_and_traced() {
    let scanned = Scanned::new(
        Layout {
            shifted: Shifted::Odd,
            ..Layout::default()
        },
        19,
        12,
        17.0,
        2.5,
    );
    let mut designer = Designer::with_new_game();
    designer
        .load_scan(&scanned, true)
        .must_see("Click the centre of the top left hex");
    designer
        .click_centres(&scanned, scanned.corners())
        .click("Align, and make the map 19 × 12");
    designer
        .click("Type two labels…")
        .fill("Label of the first hex", "1121")
        .fill("Label of the second hex", "2932");
    designer
        .click("Use these numbers")
        .click("Propose the rest")
        .must_see("First paint a few hexes");

    for (index, (name, ..)) in TERRAINS.iter().enumerate().skip(1) {
        designer.click(name);
        for hex in scanned
            .hexes()
            .filter(|&hex| scanned.terrain(hex) == index)
            .step_by(7)
            .take(3)
        {
            designer.click_at(designer.place_of(hex));
        }
    }
    let by_hand = wrong_hexes(&designer.saved_game(), &scanned);
    designer
        .click("Propose the rest")
        .must_see("Proposed: ")
        .click("Undo the proposal");
    assert_eq!(wrong_hexes(&designer.saved_game(), &scanned), by_hand);
    designer.click("Propose the rest").command(Key::Z);
    assert_eq!(wrong_hexes(&designer.saved_game(), &scanned), by_hand);
    assert!(!designer.sees("Proposed: "));

    let game = designer.click("Propose the rest").saved_game();
    assert_eq!(wrong_hexes(&game, &scanned), []);
    assert_eq!(game.reading.ground.label(Hex::new(2, 1)).as_str(), "1322");
    assert!(misalignment(&game, &scanned, |hex| hex) < 0.06);

    // What the designer says against the picture stands, even if that is open ground.
    let wood = by_hand
        .into_iter()
        .find(|&hex| scanned.terrain(hex) == 1)
        .unwrap();
    let there = designer.place_of(wood);
    designer
        .click("Clear")
        .click_at(there)
        .click("Propose again")
        .click("Accept");
    assert!(wrong_hexes(&designer.saved_game(), &scanned).contains(&wood));
    assert_eq!(designer.reopen().pictures_painted(), 1);
}

#[test]
fn the_hexes_are_counted_in_every_layout() {
    let sizes = [(9, 7, 1.0), (14, 9, -4.0), (7, 13, 88.0), (24, 16, 0.0)];
    let layouts = [Orientation::Flat, Orientation::Pointy]
        .into_iter()
        .flat_map(|orientation| {
            [Shifted::Even, Shifted::Odd].map(|shifted| Layout {
                orientation,
                shifted,
            })
        });
    for (layout, (columns, rows, degrees)) in layouts.zip(sizes) {
        let scanned = Scanned::new(layout, columns, rows, 14.0, degrees);
        let slip = Vec2::new(1.5, -1.0) / f64::from(scanned.size.0.max(scanned.size.1));
        let corners =
            Corners::new(scanned.corners().map(|hex| scanned.centre(hex) + slip)).unwrap();
        let picture = image::DynamicImage::from(scanned.picture(true)).into_rgba8();
        let found = find_lattice(&picture, corners, Shifted::Even).unwrap();
        assert_eq!(
            (found.layout, found.columns, found.rows),
            (layout, columns, rows)
        );
    }
}

#[test]
fn a_picture_with_no_grid_is_counted_by_hand_and_wrong_clicks_are_explained() {
    let scanned = Scanned::new(Layout::default(), 8, 6, 14.0, 0.0);
    let mut designer = Designer::with_new_game();
    let [first, right, below] = scanned.corners();
    designer
        .load_scan(&scanned, false)
        .click_centres(&scanned, [first, below, right])
        .must_see("would mirror");
    designer
        .click_centres(&scanned, [first, Hex::new(4, 0), right])
        .must_see("almost in a line");
    designer
        .click_centres(&scanned, scanned.corners())
        .must_see("No printed grid");
    designer
        .fill("Columns", "8")
        .fill("Rows", "6")
        .click("Align, and keep the map 16 × 13");
    let game = designer.saved_game();
    assert!(game.reading.ground.columns == 16 && misalignment(&game, &scanned, |hex| hex) < 0.15);
}

#[test]
fn art_blinks_shows_in_play_and_stays_on_its_ground() {
    let mut designer = Designer::with_game(FORD);
    let ground = designer.saved_game().reading.clone();
    let scanned = Scanned::new(
        ground.ground.layout,
        ground.ground.columns,
        ground.ground.rows,
        16.0,
        -1.0,
    );
    designer
        .load_scan(&scanned, true)
        .click_centres(&scanned, scanned.corners())
        .click("Use this alignment");
    assert_eq!(
        [(); 3].map(|()| designer.press(Key::Q).pictures_painted()),
        [1, 0, 1]
    );
    assert_eq!(designer.press(Key::F5).pictures_painted(), 0);
    designer.press(Key::F5).click("Use it as the map's art");
    assert_eq!(designer.press(Key::F5).pictures_painted(), 1);

    let slider = designer.press(Key::F5).at("Opacity");
    designer.drag(slider, slider - vec2(200.0, 0.0));
    assert_eq!(designer.save()["map"]["scan"]["opacity"], 0);
    assert!(designer.command(Key::Z).save()["map"]["scan"]["opacity"].is_null());
    let before = designer.save()["map"]["scan"]["centre"][0]
        .as_f64()
        .unwrap();
    let after = designer.click("Nudge right").save()["map"]["scan"]["centre"][0]
        .as_f64()
        .unwrap();
    assert!((after - before - 0.04).abs() < 1e-3);

    let aligned = misalignment(&designer.command(Key::Z).saved_game(), &scanned, |hex| hex);
    designer
        .click("Edit")
        .click("Resize the map…")
        .fill("West", "3")
        .fill("North", "1");
    let game = designer.click("Resize the map").saved_game();
    let moved = misalignment(&game, &scanned, |hex| Hex::new(hex.column + 3, hex.row + 1));
    assert!(
        aligned < 0.1 && (moved - aligned).abs() < 1e-3,
        "{aligned} became {moved}"
    );
}

#[test]
fn a_missing_picture_is_named_and_costs_nothing_else() {
    let scan = "\n[map.scan]\npicture = 'gone.png'\ncentre = [5, 5]\nacross = [20, 0]\ndown = [0, 20]\nart = true\n";
    let mut designer = Designer::with_game(&format!("{FORD}{scan}"));
    designer
        .must_see("The picture gone.png is not there")
        .press(Key::F5)
        .must_see("Back to editing")
        .press(Key::F5);
    assert_eq!(designer.save()["map"]["scan"]["picture"], "gone.png");
    let not_a_picture = designer.file().display().to_string();
    designer
        .click("Trace a scan")
        .click("Choose another scan")
        .fill("File", &not_a_picture);
    designer.must_see("is not a PNG, JPEG or SVG picture");
}
