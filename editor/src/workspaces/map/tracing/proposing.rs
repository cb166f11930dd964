//! Having the rest of the terrain proposed, and accepting it or taking it back.

use crate::canvas::{Stage, marks};
use crate::jobs::{Errand, Revision};
use crate::state::{Notice, Scope, TracingView};
use crate::theme::ON_PAPER;
use crate::widgets::{Button, icons, note};
use crate::words::count;
use egui::Ui;
use indexmap::IndexMap;
use sandtable_exchange::import::tracing::{Guess, Swatches};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Game, Kind};
use sandtable_scene::Detail;
use std::collections::{BTreeMap, HashSet};

/// The guesses, or why there are none.
type Proposed = Result<BTreeMap<Hex, Guess>, String>;

/// Reads the scan's colours on a thread.
#[derive(Default)]
pub struct Proposer {
    /// With the revision that it is of.
    errand: Errand<(Revision, Proposed)>,
}

impl Proposer {
    /// Whether a proposal is awaited.
    pub fn is_busy(&self) -> bool {
        self.errand.is_busy()
    }

    /// What is proposed, and the buttons.
    pub fn show(&mut self, ui: &mut Ui, scope: &mut Scope) {
        let ground = scope.project.ground();
        let is_pending = scope.desk.map.tracing.is_pending(ground);
        if is_pending {
            describe_proposal(ui, scope);
        } else {
            note(
                ui,
                "Paint a few hexes of each terrain with the brush, open ground too. The rest are then proposed from their colours.",
            );
        }
        let obstacle = self.is_busy().then(|| "The picture is being read.".into());
        ui.horizontal_wrapped(|ui| {
            if is_pending
                && Button::new("Accept")
                    .tip("Keep the proposed terrain, and clear its marks")
                    .icon(icons::TICK)
                    .clicked(ui)
            {
                scope.desk.map.tracing.proposed.clear();
                scope.desk.notice = Some(Notice::done("The proposed terrain is yours now."));
            }
            let name = if is_pending {
                "Propose again"
            } else {
                "Propose the rest"
            };
            if Button::new(name)
                .tip("Give each hex the terrain of the painted hexes that it looks most like")
                .icon(icons::BULB)
                .unless(obstacle)
                .clicked(ui)
            {
                self.start(ui, scope);
            }
            if is_pending
                && Button::new("Undo the proposal")
                    .tip("Only what you painted stays")
                    .icon(icons::UNDO)
                    .clicked(ui)
            {
                let hexes: Vec<_> = scope
                    .desk
                    .map
                    .tracing
                    .standing(ground)
                    .map(|(hex, _)| (hex, Swatches::BLANK))
                    .collect();
                scope.edit("Take the proposal back", move |edit, desk| {
                    desk.map.tracing.is_proposing = true;
                    edit.paint_each(hexes)
                });
            }
        });
    }

    fn start(&mut self, ui: &Ui, scope: &Scope) {
        let project = scope.project;
        let ground = scope.project.ground();
        let Some((picture, scan)) = project.scan() else {
            return;
        };
        let Some(placement) = scan.placement(ground.layout) else {
            return;
        };
        let open: HashSet<_> = ground
            .hexes()
            .filter(|&hex| scope.desk.map.tracing.is_open_to_proposal(ground, hex))
            .collect();
        let album = project.album.clone();
        let picture = picture.clone();
        let reading = project.in_force.reading.clone();
        let revision = project.revision;
        let propose = move || {
            let pixels = album
                .decode(&picture)
                .map_err(|error| format!("The picture {picture} {error}."))?;
            if open.is_empty() {
                return Err("Every hex is painted already.".into());
            }
            let ground = &reading.ground;
            let swatches = Swatches::take(&pixels, placement, ground);
            let guesses = swatches.propose(ground, |hex| open.contains(&hex));
            if guesses.is_empty() {
                return Err("First paint a few hexes of each terrain, where the scan lies.".into());
            }
            Ok(guesses)
        };
        self.errand.start(ui.ctx(), move |_| (revision, propose()));
    }

    /// Paints a proposal that has come, unless the game has changed meanwhile.
    pub fn collect(&mut self, scope: &mut Scope) {
        let problem = match self.errand.collect() {
            None => return,
            Some(Ok((revision, Ok(guesses)))) if revision == scope.project.revision => {
                return scope.edit("Propose terrain", move |edit, desk| {
                    edit.paint_each(
                        guesses
                            .iter()
                            .map(|(&hex, guess)| (hex, &guess.terrain[..])),
                    )?;
                    desk.notice = Some(Notice::done(format!(
                        "Terrain is proposed for {}.",
                        count(guesses.len(), "hex")
                    )));
                    desk.map.tracing.proposed = guesses;
                    desk.map.tracing.is_proposing = true;
                    Ok(())
                });
            }
            Some(Ok((_, Ok(_)))) => {
                "The game changed while the picture was being read. Propose again.".into()
            }
            Some(Ok((_, Err(problem)))) => problem,
            Some(Err(_)) => "The proposal failed. Your work is safe.".into(),
        };
        scope.desk.notice = Some(Notice::problem(problem));
    }
}

/// How many hexes of each terrain are proposed, and how many of them are doubtful.
fn describe_proposal(ui: &mut Ui, scope: &Scope) {
    let mut hexes_by_mix = IndexMap::<&[usize], usize>::new();
    let mut doubts = 0;
    for (_, guess) in scope.desk.map.tracing.standing(scope.project.ground()) {
        *hexes_by_mix.entry(&guess.terrain).or_default() += 1;
        if guess.is_doubtful {
            doubts += 1;
        }
    }
    hexes_by_mix.sort_by(|_, a, _, b| b.cmp(a));
    let parts: Vec<_> = hexes_by_mix
        .iter()
        .map(|(mix, hexes)| format!("{hexes} {}", name_of(scope.game(), mix)))
        .collect();
    ui.label(format!("Proposed: {}.", parts.join(", ")));
    let advice = "Paint over what is wrong, and propose again to learn from it.";
    if doubts == 0 {
        note(ui, advice);
    } else {
        let doubts = count(doubts, "doubtful hex");
        note(ui, format!("A ? marks {doubts}. {advice}"));
    }
}

fn name_of(game: &Game, mix: &[usize]) -> String {
    let ids = mix.iter().filter_map(|&kind| game.terrain.get_index(kind));
    ids.map(|(id, _)| game.name_of(Kind::Terrain, id).to_lowercase())
        .collect::<Vec<_>>()
        .join(" with ")
}

/// The doubtful hexes, and those that were painted by hand, which the scan would otherwise hide.
pub fn mark_hexes(scope: &Scope, stage: &Stage) {
    let tracing = &scope.desk.map.tracing;
    let ground = scope.project.ground();
    let visible = stage.camera.visible();
    if !tracing.is_open || tracing.view == TracingView::Scan || stage.detail < Detail::Plain {
        return;
    }
    for centre in tracing
        .kept_blank
        .iter()
        .map(|&hex| ground.layout.centre(hex))
        .filter(|&centre| visible.contains(centre))
    {
        stage
            .painter
            .circle_filled(stage.screen(centre), 9.0, ON_PAPER.field);
        icons::TICK.paint(&stage.painter, stage.screen(centre), ON_PAPER.accent);
    }
    let by_hand = |&hex: &Hex| ground.contains(hex) && !tracing.is_open_to_proposal(ground, hex);
    for hex in scope
        .project
        .scenery
        .places_in(visible)
        .filter(by_hand)
        .filter(|hex| !tracing.kept_blank.contains(hex))
    {
        let color = crate::theme::color32(scope.project.scenery.color(hex));
        stage.painter.circle(
            stage.screen(ground.layout.centre(hex)),
            5.0,
            color,
            (1.5, ON_PAPER.accent),
        );
    }
    if !tracing.is_pending(ground) {
        return;
    }
    for (hex, guess) in tracing.standing(ground) {
        let centre = ground.layout.centre(hex);
        if guess.is_doubtful && visible.contains(centre) {
            marks::tag(stage, centre + (0.0, 0.45), "?", ON_PAPER.warning);
        }
    }
}
