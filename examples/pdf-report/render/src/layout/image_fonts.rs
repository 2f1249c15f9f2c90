//! Text that strains a shaping engine, in every script that the image's fonts draw.
//!
//! These need the Debian packages that `deploy/Dockerfile` installs, and use no other font:
//! `cargo test --workspace --lib --test render -- --ignored image_fonts`

use std::collections::BTreeMap;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, panic};

use icu_properties::CodePointMapData;
use icu_properties::props::{CanonicalCombiningClass, GeneralCategory, IndicSyllabicCategory};
use unicode_script::UnicodeScript;

use super::tests::{check_random_text, check_repetitive_text, checked};
use crate::{Answer, Exam, Fonts};

static FONTS: LazyLock<Fonts> = LazyLock::new(|| {
    let words = include_str!("../../../deploy/Dockerfile").split_whitespace();
    let packages = Vec::from_iter(words.filter(|word| word.starts_with("fonts-")));
    let listed = Command::new("dpkg-query")
        .arg("-L")
        .args(&packages)
        .output();
    let listed = listed.ok().filter(|listed| listed.status.success());
    let listed = listed.unwrap_or_else(|| panic!("run `apt install {}`", packages.join(" ")));
    let paths = String::from_utf8(listed.stdout).unwrap();
    let is_font = |path: &&str| {
        [".ttf", ".ttc", ".otf"]
            .iter()
            .any(|end| path.ends_with(end))
    };
    let files = paths.lines().filter(is_font);
    Fonts::with_fallbacks(files.map(|path| fs::read(path).unwrap()))
});

/// What joins, parts or varies the letters of any script.
const GLUE: [char; 10] = [
    '\u{200D}', '\u{200C}', '\u{34F}', '\u{FE0F}', '\u{301}', '\u{25CC}', '\u{640}', '\u{2044}',
    '\u{202E}', '\u{202D}',
];

/// An engine counts a syllable's characters, or a ligature's, in a byte or less.
const LONG: usize = 300;

fn answering(given: &str) -> Exam {
    let answer = Answer {
        given: given.into(),
        ..Answer::default()
    };
    Exam {
        answers: vec![answer],
        ..Exam::default()
    }
}

/// Each script's characters that have a font, in sets that an engine treats alike.
fn scripts() -> BTreeMap<&'static str, Vec<Vec<char>>> {
    let mut scripts: BTreeMap<_, BTreeMap<_, Vec<char>>> = BTreeMap::new();
    for c in ('\0'..=char::MAX).filter(|&c| FONTS.covering(c).is_some()) {
        let class = (
            CodePointMapData::<GeneralCategory>::new().get(c),
            CodePointMapData::<IndicSyllabicCategory>::new().get(c),
            CodePointMapData::<CanonicalCombiningClass>::new().get(c),
        );
        let classes = scripts.entry(c.script().full_name()).or_default();
        classes.entry(class).or_default().push(c);
    }
    assert!(scripts.len() > 100, "{:?}", scripts.keys());
    let sets = |(name, classes): (_, BTreeMap<_, _>)| (name, classes.into_values().collect());
    scripts.into_iter().map(sets).collect()
}

/// Checks a report for each text, and names all that fail.
fn check_each(texts: impl IntoIterator<Item = String>) {
    let fails = |text: &String| panic::catch_unwind(|| checked(&FONTS, &answering(text))).is_err();
    let start =
        |text: String| String::from_iter(text.chars().take(8).flat_map(char::escape_unicode));
    let failed = Vec::from_iter(texts.into_iter().filter(fails).map(start));
    assert!(failed.is_empty(), "the texts that start so: {failed:#?}");
}

#[test]
#[ignore = "needs the image's fonts"]
fn repetitive_and_random_text_stays_within_the_margins() {
    check_repetitive_text(&FONTS);
    check_random_text(&FONTS);
}

#[test]
#[ignore = "needs the image's fonts"]
fn every_character_that_has_a_font_can_be_drawn() {
    let characters = scripts().into_values().map(|sets| sets.concat());
    check_each(characters.map(String::from_iter));
}

#[test]
#[ignore = "needs the image's fonts"]
fn a_syllable_or_a_pile_of_marks_may_be_of_any_length() {
    let category = CodePointMapData::<GeneralCategory>::new();
    let mut texts = Vec::new();
    for sets in scripts().into_values() {
        let all = || sets.iter().map(|set| set[0]);
        let is_consonant = |&c: &char| {
            CodePointMapData::<IndicSyllabicCategory>::new().get(c)
                == IndicSyllabicCategory::Consonant
        };
        let letter = all()
            .find(is_consonant)
            .or(all().find(|c| c.is_alphabetic()));
        let letter = letter.unwrap_or('a');
        let is_mark = |&c: &char| {
            use GeneralCategory::{EnclosingMark, Format, NonspacingMark, SpacingMark};
            [NonspacingMark, SpacingMark, EnclosingMark, Format].contains(&category.get(c))
        };
        for mark in all().filter(is_mark) {
            texts.push(format!("{letter}{mark}").repeat(LONG));
            texts.push(format!("{letter}{}", mark.to_string().repeat(LONG)));
        }
    }
    assert!(texts.iter().any(|text| text.starts_with("क्क्")));
    check_each(texts);
}

#[test]
#[ignore = "needs the image's fonts"]
fn vowel_signs_that_the_engine_swaps_are_still_shaped() {
    checked(&FONTS, &answering("\u{A3F}\u{A4D}\u{200D}\u{A3F}\u{A4D}"));
}

/// `SWEEP_ROUNDS` makes the search longer.
#[test]
#[ignore = "needs the image's fonts"]
fn any_few_characters_of_a_script_may_repeat() {
    let rounds = env::var("SWEEP_ROUNDS").map_or(2, |rounds| rounds.parse().unwrap());
    let (scripts, mut rng) = (scripts(), fastrand::Rng::with_seed(1));
    let each = (0..rounds).flat_map(|_| scripts.values());
    check_each(each.map(|sets| {
        let mut some = |count: std::ops::Range<usize>| {
            let length = rng.usize(count);
            String::from_iter((0..length).map(|_| {
                let set = match rng.u8(..5) {
                    0 => &GLUE[..],
                    _ => &sets[rng.usize(..sets.len())],
                };
                set[rng.usize(..set.len())]
            }))
        };
        let (start, unit, rest) = (some(0..3), some(1..5), some(0..60));
        format!("{start}{}{rest}", unit.repeat(LONG))
    }));
}
