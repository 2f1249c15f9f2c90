use std::fs;

use pdf_report_render::Fonts;

use crate::{BUILT_IN, Text, answering, rendered};

#[test]
fn a_fallback_font_draws_what_the_built_in_one_lacks() {
    let exam = answering("x⍋y");
    assert_eq!(rendered(&BUILT_IN, &exam).missing, ['⍋']);

    let files = [
        b"not a font".to_vec(),
        dejavu::sans_mono::regular().to_vec(),
    ];
    let report = rendered(&Fonts::with_fallbacks(files), &exam);
    assert_eq!(String::from_iter(&report.missing), "");
    assert!(String::from_utf8_lossy(&report.pdf).contains("DejaVuSansMono"));
    Text::of(&report).assert_has("x⍋y");
}

#[test]
fn a_folder_supplies_fallbacks_and_must_exist() {
    let (folder, exam) = (tempfile::tempdir().unwrap(), answering("⍋"));
    let missing = || rendered(&Fonts::in_folder(folder.path()).unwrap(), &exam).missing;
    assert_eq!(missing(), ['⍋']);

    let inner = folder.path().join("inner");
    assert!(Fonts::in_folder(&inner).is_err());
    fs::create_dir(&inner).unwrap();
    fs::write(inner.join("mono.ttf"), dejavu::sans_mono::regular()).unwrap();
    assert_eq!(String::from_iter(missing()), "");
}

#[test]
#[ignore = "needs the image's fonts"]
fn with_the_image_fonts_installed_the_system_supplies_chinese() {
    let report = rendered(&Fonts::load(), &answering("中文"));
    assert_eq!(String::from_iter(&report.missing), "");
    Text::of(&report).assert_has("Your answer 中文");
}

#[test]
fn a_missing_character_is_noted_and_logged_with_the_font_to_install() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let subscriber = tracing_subscriber::fmt()
        .with_writer(log.reopen().unwrap())
        .finish();
    // A subscriber for this thread alone would race with other tests to register the log line.
    tracing::subscriber::set_global_default(subscriber).unwrap();

    let report = rendered(&BUILT_IN, &answering("漢🦀漢"));
    assert_eq!(report.missing, ['漢', '🦀']);
    let text = Text::of(&report);
    text.assert_has("could not be shown");
    text.assert_has("U+6F22, U+1F980");

    let log = fs::read_to_string(log.path()).unwrap();
    let line = log
        .lines()
        .find(|line| line.contains("U+6F22, U+1F980"))
        .unwrap();
    assert!(
        line.contains("WARN")
            && line.contains("Han")
            && line.contains("fonts-noto-cjk fonts-noto-color-emoji"),
        "{line}"
    );
}

#[test]
fn invisible_characters_are_not_missing() {
    let exam = answering(
        "a\u{200D}b\u{AD}c\u{FEFF}\u{2066}d\u{2069}❤\u{FE0F}\u{E0100}\te\r\nf\u{3000}g\0",
    );
    assert_eq!(String::from_iter(&rendered(&BUILT_IN, &exam).missing), "");
}
