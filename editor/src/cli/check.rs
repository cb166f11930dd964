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
        let mended = if self.fix {
            let mended = game.mend(&options);
            Some(mended.map_err(|error| arguments.unusable(error))?)
        } else {
            None
        };
        if let Some(mended) = &mended
            && let Some(text) = &mended.text
        {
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
        let text = match &self.code {
            None if self.json => format!("{:#}", json!({ "codes": Vec::from_iter(codes()) })),
            None => Vec::from_iter(codes().map(summary)).join("\n"),
            Some(name) if self.json => format!("{:#}", json!(find(name)?)),
            Some(name) => in_full(find(name)?),
        };
        print::line(&text);
        Ok(())
    }
}

fn find(name: &str) -> Result<&'static Code, Failure> {
    explain(name).map_err(|nearest| {
        Failure::Unusable(format!(
            "there is no code “{name}”. Did you mean “{nearest}”? `sandtable explain` lists all."
        ))
    })
}

/// A code's line in the list of all.
fn summary(code: &Code) -> String {
    let mut sentences = code.means.split_inclusive(". ");
    let first_sentence = sentences.next().unwrap_or_default().trim_end();
    let severity = code.severity_in_words();
    format!("{:<26}{severity:<18}{first_sentence}", code.name)
}

fn in_full(code: &Code) -> String {
    let mut all = format!("{} ({})", code.name, code.severity_in_words());
    for (heading, text) in code.parts() {
        all += &format!("\n\n{heading}\n  {text}");
    }
    all
}
