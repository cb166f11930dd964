//! `check`, with its fixes, and `explain`.

use super::{Failure, GameArguments, print};
use clap::Args;
use sandtable_check::{Code, codes, explain};
use sandtable_engine::Severity;
use sandtable_exchange::disk::write_atomically;
use serde_json::json;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    game: GameArguments,
    /// First make, in the file, every fix that has one plain cure and loses no work
    #[arg(long)]
    fix: bool,
}

#[derive(Args)]
pub struct Explain {
    /// A finding's code, such as arrives-too-late [default: list them all]
    code: Option<String>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

impl Check {
    pub(super) fn run(&self) -> Result<(), Failure> {
        let arguments = &self.game;
        let (mut game, options) = arguments.read()?;
        let file = &arguments.game;
        if self.fix && sandtable_exchange::pack::is_pack(file) {
            let cause = "a pack cannot be changed; give the game that it was made from";
            return Err(Failure::in_file(file, cause));
        }
        let mended = self
            .fix
            .then(|| game.mend(&options))
            .transpose()
            .map_err(|error| arguments.unusable(error))?;
        if let Some(text) = mended.as_ref().and_then(|mended| mended.text.as_ref()) {
            write_atomically(file, text).map_err(|error| Failure::in_file(file, error))?;
            game = arguments.read()?.0;
        }
        let findings = game
            .check(&options)
            .map_err(|error| arguments.unusable(error))?;
        match mended {
            Some(mended) => {
                print::fixes_and_findings(file, &game, &mended, &findings, arguments.json)
            }
            None => print::findings(file, &game, &findings, arguments.json),
        }
        // The program is about to end, which frees a large game far sooner than taking it apart does.
        std::mem::forget(game);
        if findings
            .iter()
            .any(|finding| finding.severity == Severity::Error)
        {
            Err(Failure::Found(String::new()))
        } else {
            Ok(())
        }
    }
}

impl Explain {
    pub(super) fn run(&self) -> Result<(), Failure> {
        let find = |name: &String| {
            explain(name).map_err(|nearest| {
                Failure::Unusable(format!(
                    "there is no code “{name}”. Did you mean “{nearest}”? `sandtable explain` lists all."
                ))
            })
        };
        let summary = |code: &Code| {
            let first_sentence = code
                .means
                .split_inclusive(". ")
                .next()
                .unwrap_or_default()
                .trim_end();
            format!(
                "{:<26}{:<18}{first_sentence}",
                code.name,
                code.severity_in_words()
            )
        };
        print::line(
            &match (self.code.as_ref().map(find).transpose()?, self.json) {
                (None, true) => format!("{:#}", json!({ "codes": Vec::from_iter(codes()) })),
                (None, false) => codes().map(summary).collect::<Vec<_>>().join("\n"),
                (Some(code), true) => format!("{:#}", json!(code)),
                (Some(code), false) => {
                    let parts = code
                        .parts()
                        .map(|(heading, text)| format!("\n\n{heading}\n  {text}"));
                    format!(
                        "{} ({}){}",
                        code.name,
                        code.severity_in_words(),
                        parts.concat()
                    )
                }
            },
        );
        Ok(())
    }
}
