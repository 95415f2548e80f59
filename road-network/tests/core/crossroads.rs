use ca2rve_road_network::{Network, NetworkBuilder, Precedence, SegmentSpec, Side, Sign};

use crate::street;

/// Four arms, with a connector named like `SN` from each to each other.
pub fn crossroads(side: Side, sign: impl Fn(char) -> Option<Sign>) -> NetworkBuilder {
    let mut builder = NetworkBuilder::new(side);
    let arms = [('E', [1.0, 0.0]), ('N', [0.0, 1.0]), ('W', [-1.0, 0.0]), ('S', [0.0, -1.0])].map(
        |(arm, [x, y])| {
            let at = |out: f64, left: f64| [x * out - y * left, y * out + x * left];
            let kerb = 1.75 * side.sign();
            let inward = street(&mut builder, &format!("{arm} in"), &[at(90.0, -kerb), at(10.0, -kerb)]);
            (arm, inward, street(&mut builder, &format!("{arm} out"), &[at(10.0, kerb), at(90.0, kerb)]))
        },
    );
    let junction = builder.junction("centre");
    for (origin, from, _) in arms {
        for (goal, _, to) in arms.into_iter().filter(|arm| arm.0 != origin) {
            let spec: SegmentSpec = builder.curve(from, to).name_from(0.0, format!("{origin}{goal}"));
            builder.connector(junction, from, to, sign(origin).into_iter().fold(spec, SegmentSpec::sign));
        }
    }
    builder
}

fn precedence(map: &Network, mine: &str, theirs: &str) -> Option<Precedence> {
    let [mine, theirs] = [mine, theirs].map(|name| map.segment_named(name).unwrap());
    map[mine].conflicts().iter().find(|zone| zone.other == theirs).map(|zone| zone.precedence)
}

#[track_caller]
fn assert_gives_way(map: &Network, minor: &str, major: &str) {
    assert_eq!(precedence(map, minor, major), Some(Precedence::Theirs), "{minor} to {major}");
    assert_eq!(precedence(map, major, minor), Some(Precedence::Mine), "{major} over {minor}");
}

#[test]
fn keeping_right_one_gives_way_to_the_right_and_when_turning_left() {
    let map = crossroads(Side::Right, |_| None).build().unwrap();
    for (minor, major) in [("SN", "EW"), ("EW", "NS"), ("NS", "WE"), ("WE", "SN"), ("SW", "NS"), ("SW", "NW")]
    {
        assert_gives_way(&map, minor, major);
    }
    assert_eq!(precedence(&map, "SN", "NS"), None);
    assert_eq!(precedence(&map, "SE", "NW"), None);
    assert_eq!(precedence(&map, "SN", "SE"), Some(Precedence::Parting));
}

#[test]
fn keeping_left_the_rules_are_mirrored() {
    let map = crossroads(Side::Left, |_| None).build().unwrap();
    for (minor, major) in [("SN", "WE"), ("WE", "NS"), ("NS", "EW"), ("EW", "SN"), ("SE", "NS"), ("SE", "NE")]
    {
        assert_gives_way(&map, minor, major);
    }
    assert_eq!(precedence(&map, "SW", "NE"), None);
}

#[test]
fn signs_go_before_the_rules() {
    for side in [Side::Left, Side::Right] {
        let sign = |arm| match arm {
            'E' => Some(Sign::Stop),
            'W' => Some(Sign::GiveWay),
            _ => Some(Sign::Priority),
        };
        let map = crossroads(side, sign).build().unwrap();
        for (minor, major) in [("EW", "SN"), ("EW", "NS"), ("WE", "SN"), ("WE", "NS")] {
            assert_gives_way(&map, minor, major);
        }
    }
}

#[test]
fn a_stated_priority_goes_before_signs() {
    let map = crossroads(Side::Right, |arm| (arm == 'S').then_some(Sign::Stop)).build().unwrap();
    assert_gives_way(&map, "SN", "EW");
    let mut builder = map.to_builder();
    builder.give_way(map.segment_named("EW").unwrap(), map.segment_named("SN").unwrap());
    assert_gives_way(&builder.build().unwrap(), "EW", "SN");
}
