//! The flags of `sandtable export` for a map picture, a kit or a module.

use super::simulate::add_up;
use super::{Failure, GameArguments};
use crate::state::PilesInPlay;
use clap::{Args, ValueEnum};
use sandtable_analysis::batch::Batch;
use sandtable_analysis::bots::Bot;
use sandtable_engine::Error;
use sandtable_exchange::disk::read_file;
use sandtable_exchange::print::{
    Backs, Choices, KitChoices, Length, MapChoices, Paper, PictureSize, Product, Showing,
};
use sandtable_format::layers::Edition;
use sandtable_scene::{Heat, Sheet};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct ArtArguments {
    /// A counter's side, such as 15mm or 5/8in. It sets the map's true scale [default: 1/2in]
    #[arg(long, value_name = "SIZE", value_parser = Length::of_counter)]
    counter: Option<Length>,
    /// Put in the scan that the map is traced from
    #[arg(long)]
    scan: bool,
    /// Put the designer's private notes in a kit or a module
    #[arg(long)]
    notes: bool,
    /// The width in pixels
    #[arg(long, value_name = "PX", help_heading = "Map picture")]
    width: Option<u32>,
    /// The resolution at the map's true scale
    #[arg(
        long,
        value_name = "N",
        conflicts_with = "width",
        help_heading = "Map picture"
    )]
    dpi: Option<u32>,
    /// What to leave out, split by commas
    #[arg(
        long,
        value_enum,
        value_delimiter = ',',
        ignore_case = true,
        help_heading = "Map picture"
    )]
    without: Vec<Layer>,
    /// Show the zones
    #[arg(long, help_heading = "Map picture")]
    zones: bool,
    /// Show the position at the end of this record, as an onlooker sees it
    #[arg(long, value_name = "FILE", help_heading = "Map picture")]
    pub(super) record: Option<PathBuf>,
    /// Show a heat map of bot games
    #[arg(
        long,
        value_enum,
        ignore_case = true,
        conflicts_with = "record",
        help_heading = "Map picture"
    )]
    heat: Option<HeatName>,
    /// How many games the heat map is of
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=1_000_000), help_heading = "Map picture")]
    games: u32,
    #[arg(
        long,
        value_enum,
        ignore_case = true,
        default_value = "a4",
        help_heading = "Kit"
    )]
    paper: PaperName,
    /// One kit or module with every scenario
    #[arg(long, conflicts_with = "scenario", help_heading = "Kit")]
    pub(super) all_scenarios: bool,
    /// Put the map on one large page
    #[arg(long, help_heading = "Kit")]
    one_sheet: bool,
    /// Put the counters' backs beside their fronts, to be folded over, and not on the next page
    #[arg(long, help_heading = "Kit")]
    fold: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Layer {
    Counters,
    Numbers,
    Tracks,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum HeatName {
    Movement,
    Combat,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

impl ArtArguments {
    pub(super) fn choices(
        &self,
        product: Product,
        edition: Edition,
        game: &GameArguments,
    ) -> Result<Choices, Failure> {
        let (showing, edition) = match (&self.record, self.heat) {
            (None, None) => (Showing::SetUp, edition),
            _ if !matches!(product, Product::Png | Product::Svg) => {
                return Err(Failure::Unusable(
                    "--record and --heat are for a .png or an .svg".into(),
                ));
            }
            (Some(record), _) => position(game, record)?,
            (None, Some(HeatName::Movement)) => self.heat(game, Heat::Movement)?,
            (None, Some(HeatName::Combat)) => self.heat(game, Heat::Combat)?,
        };
        let size = self
            .width
            .map(PictureSize::Width)
            .or(self.dpi.map(PictureSize::DotsPerInch))
            .unwrap_or_default();
        Ok(Choices {
            product,
            edition,
            map: MapChoices {
                size,
                showing,
                counters: !self.without.contains(&Layer::Counters),
                numbers: !self.without.contains(&Layer::Numbers),
                tracks: !self.without.contains(&Layer::Tracks),
                zones: self.zones,
            },
            kit: KitChoices {
                paper: match self.paper {
                    PaperName::A4 => Paper::A4,
                    PaperName::Letter => Paper::Letter,
                },
                one_sheet: self.one_sheet,
                all_scenarios: self.all_scenarios,
                backs: if self.fold {
                    Backs::Fold
                } else {
                    Backs::Duplex
                },
                ..KitChoices::default()
            },
            counter: self.counter.unwrap_or_default(),
            with_scan: self.scan,
            with_notes: self.notes,
        })
    }

    fn heat(&self, game: &GameArguments, heat: Heat) -> Result<(Showing, Edition), Failure> {
        let (start, edition) = game.start()?;
        let bots = vec![Bot::Standard; start.board().sides().count()];
        let batch = Batch::new(start, bots, 1);
        let totals = add_up::<Failure>(&batch, self.games, None, |_| Ok(()))?;
        Ok((Showing::heat(heat, &totals), edition))
    }
}

/// The position at the end of a record, and the edition that it was played on.
fn position(game: &GameArguments, record: &Path) -> Result<(Showing, Edition), Failure> {
    let (file, options) = game.read()?;
    let text = read_file(record).map_err(|error| Failure::unreadable(record, &error))?;
    let position = match file.position(&text, &options) {
        Ok(position) => position,
        Err(Error::Record(fault)) => return Err(Failure::in_record(record, &fault)),
        Err(error) => return Err(game.unplayable(&file, error)),
    };
    if let Some(changed) = position.game_changed {
        eprintln!("sandtable: {}: {}", record.display(), changed.in_words());
    }
    let state = &position.state;
    let piles =
        PilesInPlay::for_onlooker(state, &Sheet::new(state.board().reading().clone(), None));
    Ok((Showing::position(state, piles), position.edition))
}
