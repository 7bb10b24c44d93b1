use read_fonts::{FontRef, collections::IntSet};
use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    // The page is embedded, so a new file in it must also cause a rebuild.
    println!("cargo:rerun-if-changed=../ui");
    fs::write(Path::new(&env::var("OUT_DIR")?).join("inter.ttf"), typeface()?)?;
    tauri_build::build();
    Ok(())
}

/// Inter's Latin letters, punctuation and arrows. The whole font would slow every launch.
fn typeface() -> Result<Vec<u8>, Box<dyn Error>> {
    let font = FontRef::new(damascene_fonts_inter::INTER_VARIABLE)?;
    let plan = skera::Plan::new(
        &IntSet::empty(),
        &skera::parse_unicodes("20-17f,218-21b,2010-203a,20ac,2122,2190-2194,2212,2260-2265")?,
        &font,
        skera::SubsetFlags::default(),
        &IntSet::empty(),
        &IntSet::all(),
        &skera::parse_tag_list("kern,tnum")?,
        &IntSet::all(),
        &IntSet::all(),
    );
    Ok(skera::subset_font(&font, &plan)?)
}
