use crate::assert_near;
use ca2rve_personality::{Inventory, Scale, Scores, Traits};

fn data(name: &str) -> Option<String> {
    let Some(folder) = std::env::var_os("CA2RVE_DATA") else {
        eprintln!("skipped: CA2RVE_DATA is not set");
        return None;
    };
    Some(std::fs::read_to_string(std::path::Path::new(&folder).join("personality").join(name)).unwrap())
}

#[test]
fn tipi_statistics_agree_with_numpy() {
    let Some(items) = data("tipi_items.csv") else { return };
    let scores = Scores::from_csv(items.as_bytes(), Inventory::tipi()).unwrap();
    assert_eq!((scores.respondents().len(), scores.off_scale()), (1899, 105));
    let expected = [
        [5.5119, 1.2000, 0.4346],
        [4.3481, 1.5678, 0.6543],
        [3.1653, 1.6749, 0.7579],
        [4.2965, 1.4128, 0.4515],
        [4.0270, 1.7714, 0.7800],
    ];
    for (found, expected) in scores.summary().into_iter().zip(expected) {
        assert_near(&[found.mean, found.deviation, found.alpha].map(Option::unwrap), &expected, 5e-5);
    }
}

#[test]
fn every_published_facelab_score_matches() {
    let [Some(key), Some(items), Some(published)] =
        ["key", "items", "scores"].map(|name| data(&format!("facelab_{name}.csv")))
    else {
        return;
    };
    let inventory =
        Inventory::from_csv(key.as_bytes(), &Traits::five_factor(), Scale::new(0.0, 6.0).unwrap());
    let scores = Scores::from_csv(items.as_bytes(), inventory.unwrap()).unwrap();
    let mut compared = 0;
    for (found, line) in scores.respondents().zip(published.lines().skip(1)) {
        let cells: Vec<_> =
            line.split(',').map(|cell| cell.parse::<f64>().ok().filter(|x| !x.is_nan())).collect();
        // The file's columns are user_id, date, Ag, Co, Ex, Ne, Op.
        for (found, expected) in found.zip([6, 3, 4, 2, 5].map(|column| cells[column])) {
            assert_near(found.as_slice(), expected.as_slice(), 1e-12);
            compared += usize::from(expected.is_some());
        }
    }
    assert_eq!(compared, 74_156);
}
