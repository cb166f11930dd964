//! The figures of `docs/performance.md`. `cargo bench --bench speed -- PART…` measures only some parts.

mod editing;
mod figures;
mod generator;
mod peer;
mod window;

use editing::Stroke;
use figures::measure;
use generator::{Generated, Size, generate};
use sandtable_format::hex::Hex;
use std::path::{Path, PathBuf};

const SANDTABLE: &str = env!("CARGO_BIN_EXE_sandtable");
const SEED: u64 = 1;

fn main() {
    let asked: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
        .collect();
    match &asked[..] {
        [task, file] if task == "look" => return editing::look(file.as_ref()),
        [task, file] if task == "open" => return drop(window::Window::with_game(file.as_ref())),
        _ => {}
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (monster, game) = write_game(folder, Size::MONSTER);
    println!("the monster is {}", monster.display());
    let middle = Hex::new(Size::MONSTER.side / 2, 1 + Size::MONSTER.side / 2);
    let findings = |name, hex, stroke| editing::findings(name, &monster, hex, stroke);
    let parts: [(&str, &dyn Fn()); 12] = [
        ("frames", &|| editing::frames(&monster)),
        ("findings-samples", &findings_in_samples),
        ("findings-town", &|| {
            findings("a town", middle, Stroke::Paint(6))
        }),
        ("findings-lake", &|| {
            findings("a lake", middle, Stroke::Paint(5))
        }),
        ("findings-road", &|| {
            findings("a road", middle, Stroke::DrawRoad)
        }),
        ("findings-counter", &|| {
            findings("a counter", game.reserves[0], Stroke::MoveCounter)
        }),
        ("play", &|| editing::play(&monster, &game)),
        ("waits", &|| editing::waits(&monster, &game)),
        ("files", &|| editing::files(&monster)),
        ("check", &|| peer::check(folder)),
        ("pictures", &|| peer::pictures(folder)),
        ("growth", &|| growth(folder)),
    ];
    for (name, part) in parts {
        if asked.is_empty() || asked.iter().any(|word| name.starts_with(word)) {
            part();
        }
    }
}

/// Each has a folder of its own, since an export looks through the games beside it.
fn write_game(folder: &Path, size: Size) -> (PathBuf, Generated) {
    let Size {
        side,
        units,
        boxes,
        addenda,
        variants,
        examples,
        scenarios,
    } = size;
    let folder = folder.join(format!(
        "{side}-{units}-{boxes}-{addenda}-{variants}-{examples}-{scenarios}"
    ));
    std::fs::create_dir_all(&folder).unwrap();
    let file = folder.join("game.toml");
    let game = generate(size, SEED);
    std::fs::write(&file, &game.text).unwrap();
    (file, game)
}

fn own_path() -> PathBuf {
    std::env::current_exe().unwrap()
}

fn findings_in_samples() {
    for sample in [
        "ford",
        "marathon",
        "plancenoit",
        "brihuega",
        "cedar-mountain",
    ] {
        let file =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("sample_scenarios/{sample}.toml"));
        editing::findings(sample, &file, Hex::new(4, 4), Stroke::Paint(2));
    }
}

/// All else is kept small, so that the part that grows is most of the work.
fn growth(folder: &Path) {
    let small = Size {
        side: 100,
        units: 200,
        boxes: 20,
        addenda: 0,
        ..Size::MONSTER
    };
    let roomy = Size { side: 250, ..small };
    for (what, sizes) in [
        ("hexes", [315, 996].map(|side| Size { side, ..small })),
        ("units", [2000, 20_000].map(|units| Size { units, ..roomy })),
        ("boxes", [200, 2000].map(|boxes| Size { boxes, ..small })),
        (
            "addenda",
            [300, 3000].map(|addenda| Size { addenda, ..small }),
        ),
        (
            "variants",
            [50, 500].map(|variants| Size { variants, ..small }),
        ),
        (
            "addenda and examples",
            [20, 200].map(|examples| Size {
                addenda: examples,
                examples,
                ..small
            }),
        ),
        (
            "addenda and scenarios",
            [20, 200].map(|scenarios| Size {
                addenda: scenarios,
                scenarios,
                ..small
            }),
        ),
    ] {
        let files = sizes.map(|size| write_game(folder, size).0);
        for (task, program) in [("check", SANDTABLE.into()), ("open", own_path())] {
            let [few, many] = files
                .each_ref()
                .map(|file| measure(3, &[&program, &task, file]));
            println!("ten times the {what}, {task}: {}", many.against(few));
        }
    }
}
