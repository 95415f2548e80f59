//! The scenery of the built-in town.
#![allow(clippy::unwrap_used)]

use ca2rve_drawing::Scenery;
use ca2rve_road_network::{Access, Aspect, Network, Point3};
use ca2rve_simulation::Simulation;
use serde_json::Value;

fn all(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

#[test]
fn nothing_stands_on_a_carriageway() {
    let town = Simulation::builder(Network::town().unwrap()).build().unwrap();
    let (scenery, map) = (Scenery::of(&town), town.map());
    let (json, [east, north]) = (serde_json::to_value(&scenery).unwrap(), scenery.origin());
    let lists: [Vec<_>; 4] = [
        all(&json["trees"]).collect(),
        all(&json["lamps"]).map(|it| &it["at"]).collect(),
        all(&json["posts"]).map(|it| &it["at"]).collect(),
        all(&json["pavements"]).flat_map(all).flat_map(all).collect(),
    ];
    for places in lists {
        assert!(places.len() > 10);
        for place in places {
            let point =
                Point3::new(east + place[0].as_f64().unwrap(), north + place[1].as_f64().unwrap(), 0.0);
            let lane = map.nearest_lane(point, Access::ANY_MOTOR).unwrap();
            let line = map[lane.segment].line();
            assert!(lane.lateral.abs() > line.width_at(lane.s) / 2.0 - 0.1, "{place}");
        }
    }
}

#[test]
fn each_signal_head_follows_its_light() {
    let mut town = Simulation::builder(Network::town().unwrap()).build().unwrap();
    let scenery = Scenery::of(&town);
    let json = serde_json::to_value(&scenery).unwrap();
    let heads = all(&json["posts"]).filter_map(|it| it["heads"].as_array()).flatten().count();
    let mut shown = vec![Vec::new(); heads];
    for _ in 0..60 {
        town.run(2.0);
        assert_eq!(scenery.aspects(&town).count(), heads);
        shown.iter_mut().zip(scenery.aspects(&town)).for_each(|(all, now)| all.push(now));
    }
    assert!(heads > 2 && shown.iter().all(|it| it.contains(&Aspect::Red) && it.contains(&Aspect::Green)));
}
