//! Pictures that the game names and does not have. The caller says which those are, since no check
//! reads a file.

use crate::machinery::path_in_words::describe_path;
use crate::machinery::{Chapter, Check, Code, Fix, Report, Run, Severity};
use indexmap::IndexMap;
use sandtable_format::document::{Path, Value, Verb};
use sandtable_format::layers::InForce;
use sandtable_format::model::{MissingPictures, PicturePath, Shape, TextKind};
use sandtable_format::wording::markdown::pictures_in;

pub(crate) const CHECK: Check = Check::new(Run::Pictures(run), &[&MISSING_PICTURE]);

pub(crate) const MISSING_PICTURE: Code = Code {
    name: "missing-picture",
    chapter: Chapter::File,
    severities: &[Severity::Warning],
    means: "The file of a picture is not in the game's folder, or is not a PNG, a JPEG or an SVG of plain shapes.",
    matters: "The usual symbol, stamp or drawn map shows in its place, on screen and in every \
        export. A rulebook leaves it out.",
    cure: "Put the file back, choose another picture, or do without it.",
    rests_on: &[],
};

/// The whole file is searched, since a picture in a variant or a later addendum is missed just as
/// much.
fn run(in_force: &InForce, missing: &MissingPictures, report: &mut Report) {
    if missing.is_empty() {
        return;
    }
    let mut uses = Uses::new();
    find_uses(
        &in_force.printed,
        &mut Path::default(),
        &Path::default(),
        &mut uses,
    );
    for (picture, places) in uses {
        let Some(cause) = missing.get(&picture) else {
            continue;
        };
        let user = describe_path(in_force.game(), &places[0].prefix(owner_depth(&places[0])));
        let users = match places.len() {
            1 => user,
            count => format!("{user} and {} more", count - 1),
        };
        let headline = format!("The picture {picture} {cause}.");
        let advice =
            format!("It is used for {users}. Put it in the game's folder, or choose another.");
        let finding = report.warning(&MISSING_PICTURE, places[0].clone(), headline, advice);
        // These places, and so the fix, are of the file already.
        finding.source = Some(places[0].clone());
        // One that a text shows cannot be taken out without the text.
        let is_setting = |place: &Path| matches!(place.last(), "picture" | "cover");
        if places.iter().all(is_setting) {
            let removals = places.iter().map(|place| (place.clone(), Verb::Remove));
            let title = format!("Do without {}", picture.file_name());
            finding.propose(Fix::new(title, removals));
        }
        finding.places = places;
    }
}

/// How much of a path leads to the thing that has the picture: its unit, terrain or addendum, say.
fn owner_depth(place: &Path) -> usize {
    place
        .words()
        .iter()
        .position(|&word| word == "changes")
        .unwrap_or(2)
}

/// Each picture, with the places in the file that name it.
type Uses = IndexMap<PicturePath, Vec<Path>>;

/// Searches the value that the file has at `place`. Within a change, `target` is the path that the
/// value is for. It is empty elsewhere.
fn find_uses(value: &Value, place: &mut Path, target: &Path, uses: &mut Uses) {
    match value {
        Value::Text(text) if PicturePath::has_extension(text) => {
            let shape = Shape::at(if target.depth() == 0 { place } else { target });
            let choice = shape.and_then(|shape| shape.choice_for(value));
            if let Some(Shape::Text(TextKind::Picture)) = choice
                && let Ok(picture) = text.parse()
            {
                uses.entry(picture).or_default().push(place.clone());
            }
        }
        Value::Text(text) => {
            for picture in pictures_in(text) {
                uses.entry(picture).or_default().push(place.clone());
            }
        }
        Value::List(list) => {
            for (index, member) in list.iter().enumerate() {
                if member.as_table().is_some() {
                    find_uses(member, &mut place.member(index), &Path::default(), uses);
                }
            }
        }
        Value::Table(table) => {
            let changed = value
                .child("path")
                .and_then(Value::as_text)
                .and_then(|path| path.parse::<Path>().ok());
            for (key, child) in table.iter() {
                let target = if let Some(changed) = &changed
                    && matches!(&**key, "to" | "add")
                {
                    changed.clone()
                } else if target.depth() > 0 {
                    target.key(key)
                } else {
                    Path::default()
                };
                place.push(key.clone());
                find_uses(child, place, &target, uses);
                place.pop();
            }
        }
        _ => {}
    }
}
