//! Rewrites `src/cities.txt` and `src/countries.txt` from a folder that holds GeoNames'
//! `cities15000.txt`, `admin1CodesASCII.txt` and `countryInfo.txt`.

#[path = "../src/key.rs"]
mod key;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use key::key;

/// Smaller towns are known by one name only, which halves the table.
const WITH_OTHER_NAMES: u32 = 100_000;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("Give the folder of GeoNames' files.")?);
    let table = |name: &str| -> Result<Vec<Vec<String>>, Box<dyn Error>> {
        let text = fs::read_to_string(folder.join(name))?;
        let rows = text.lines().filter(|line| !line.starts_with('#'));
        Ok(rows.map(|line| line.split('\t').map(|it| it.replace(", ", " ")).collect()).collect())
    };
    let regions: BTreeMap<String, String> = table("admin1CodesASCII.txt")?
        .into_iter()
        .map(|it| (it[0].clone(), it[1].clone()))
        .collect();
    let mut cities = table("cities15000.txt")?;
    let population = |city: &[String]| city[14].parse::<u32>().unwrap_or(0);
    cities.sort_by_key(|city| (std::cmp::Reverse(population(city)), city[0].clone()));
    let mut namesakes = BTreeMap::<_, u32>::new();
    cities.iter().for_each(|it| *namesakes.entry((key(&it[1]), &it[8])).or_default() += 1);

    let mut text = String::new();
    for city in &cities {
        let (name, country, own) = (&city[1], &city[8], key(&city[1]));
        // Short ones in capitals are airports' codes.
        let is_name = |it: &&str| it.len() > 4 || it.chars().any(char::is_lowercase);
        let others = city[3].split(',').filter(|_| population(city) >= WITH_OTHER_NAMES);
        let others: BTreeSet<String> =
            others.filter(is_name).map(key).filter(|it| *it != own && it.len() > 2).collect();
        let is_needed =
            namesakes[&(own.clone(), country)] > 1 || ["US", "CA", "AU"].contains(&&**country);
        let region = regions.get(&format!("{country}.{}", city[10])).filter(|_| is_needed);
        let code = if country == "US" { &city[10] } else { "" };
        let [north, east] = [city[4].parse::<f64>()?, city[5].parse()?];
        let keys = Vec::from_iter([own].into_iter().chain(others)).join(" ");
        let region = region.map_or("", String::as_str);
        text += &format!("{keys}\t{name}\t{region}\t{code}\t{country}\t{north:.2}\t{east:.2}\n");
    }
    let countries = table("countryInfo.txt")?;
    let countries = countries.iter().map(|it| format!("{}\t{}\t{}\n", it[0], it[1], it[4]));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    fs::write(source.join("countries.txt"), countries.collect::<String>())?;
    Ok(fs::write(source.join("cities.txt"), text)?)
}
