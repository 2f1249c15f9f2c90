//! Names and answers in the world's main scripts, and emoji.

use anyhow::Result;
use lopdf::Document;
use pdf_report::local::Site;
use serde_json::json;
use test_harness::{apply, case, until};

use crate::harness::{PROGRAM, body, get};

const GREETINGS: [&str; 21] = [
    "Chào bạn",
    "Привет",
    "Γειά σου",
    "Բարեւ",
    "გამარჯობა",
    "שלום",
    "مرحبا",
    "آپ کیسے ہیں؟",
    "नमस्ते दुनिया।",
    "নমস্কার",
    "ਸਤਿ ਸ੍ਰੀ ਅਕਾਲ",
    "નમસ્તે",
    "வணக்கம்",
    "నమస్కారం",
    "ನಮಸ್ಕಾರ",
    "നമസ്കാരം",
    "สวัสดีครับ",
    "မင်္ဂလာပါ",
    "សួស្តី",
    "ሰላም",
    "你好 こんにちは 안녕하세요",
];

/// All but the first two are several characters that make one picture.
const EMOJI: [&str; 7] = ["😀", "🥲", "👍🏽", "👩‍🔬", "🇮🇳", "❤️", "1️⃣"];

#[apply(case)]
#[ignore = "needs the image's fonts"]
async fn with_the_image_fonts_installed_a_worker_draws_every_main_script() -> Result<()> {
    let (logs, database) = (
        tempfile::tempdir()?,
        test_harness::migrated_database().await?,
    );
    let site = Site::new(PROGRAM.as_ref(), logs.path(), database, None).await?;
    let api = site.start("api", "api", &[]).await?;
    let _worker = site.start("worker", "worker", &[]).await?;
    assert_drawn(&api.url, &site.student("student", &api.url)?.token).await
}

/// Has the site at `url` make a report of them all, and looks into the PDF.
pub async fn assert_drawn(url: &str, token: &str) -> Result<()> {
    let endless_syllable = "क्".repeat(400);
    let answers = [GREETINGS.join("\n"), EMOJI.concat(), endless_syllable]
        .map(|text| json!({"question": "?", "given": text, "correct": text}));
    let exam = json!({"student": "प्रिया สมชาย عائشہ", "exam": "Scripts", "answers": answers});
    let post = get(url.to_owned())
        .build_split()
        .0
        .post(format!("{url}/reports"));
    let job = body(post.bearer_auth(token).json(&exam)).await?["job_id"].take();
    let report = format!("{url}/jobs/{}/report.pdf", job.as_str().unwrap());
    let fetch = || get(report.clone()).bearer_auth(token).send();
    until("it is ready", async || Ok(fetch().await?.status() == 200)).await?;

    let pdf = Document::load_mem(&fetch().await?.bytes().await?)?;
    let pages: Vec<_> = pdf.get_pages().into_keys().collect();
    let text: String = pdf
        .extract_text_chunks(&pages)
        .into_iter()
        .flatten()
        .collect();
    assert!(text.contains("Scripts") && !text.contains("U+"), "{text}");
    // A picture has a mask, which gives its outline.
    let streams = pdf
        .objects
        .values()
        .filter_map(|object| object.as_stream().ok());
    let pictures = streams.filter(|stream| stream.dict.has(b"SMask"));
    assert_eq!(pictures.count(), EMOJI.len());
    Ok(())
}
