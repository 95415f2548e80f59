//! Small OpenDRIVE files.

use ca2rve_road_network::Network;

pub fn file(content: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<OpenDRIVE>\n<header revMajor=\"1\" revMinor=\"6\"/>\n{content}\n</OpenDRIVE>"
    )
}

#[track_caller]
pub fn import(content: &str) -> Network {
    Network::from_opendrive(&file(content)).unwrap()
}

/// A driving lane, 3 m wide.
pub fn driving(id: i32, content: &str) -> String {
    typed(id, "driving", &format!(r#"<width sOffset="0" a="3"/>{content}"#))
}

pub fn typed(id: i32, kind: &str, content: &str) -> String {
    let side = if id < 0 { "right" } else { "left" };
    format!(r#"<{side}><lane id="{id}" type="{kind}">{content}</lane></{side}>"#)
}

pub fn section(s: f64, lanes: &str) -> String {
    format!(r#"<laneSection s="{s}">{lanes}</laneSection>"#)
}

/// By default a straight road 1 of 100 m from the origin eastward, with lane -1.
pub struct Road<'a> {
    pub id: &'a str,
    pub attributes: &'a str,
    pub start: [f64; 3],
    pub length: f64,
    pub shape: &'a str,
    pub lanes: String,
    pub more: &'a str,
}

impl Default for Road<'_> {
    fn default() -> Self {
        let lanes = section(0.0, &driving(-1, ""));
        Self { id: "1", attributes: "", start: [0.0; 3], length: 100.0, shape: "<line/>", lanes, more: "" }
    }
}

impl Road<'_> {
    pub fn text(&self) -> String {
        let Self { id, attributes, start: [x, y, heading], length, shape, lanes, more } = self;
        format!(
            r#"<road id="{id}" length="{length}" {attributes}>{more}<planView>
            <geometry s="0" x="{x}" y="{y}" hdg="{heading}" length="{length}">{shape}</geometry>
            </planView><lanes>{lanes}</lanes></road>"#
        )
    }

    #[track_caller]
    pub fn import(&self) -> Network {
        import(&self.text())
    }
}

/// Junction 1, where road `we` leads from `w` to `e` and `sn` from `s` to `n`. No lane has a link.
/// Road `w` gets `on_west`, and the junction `rules`.
pub fn crossroads(on_west: &str, rules: &str) -> String {
    let mut text = String::new();
    let mut connections = String::new();
    for (from, over, to, heading) in [("w", "we", "e", 0.0), ("s", "sn", "n", std::f64::consts::FRAC_PI_2)] {
        let start = |along: f64| [along * f64::cos(heading), along * f64::sin(heading), heading];
        let link = |end| format!(r#"<link><{end} elementType="junction" elementId="1"/></link>"#);
        let more = link("successor") + if from == "w" { on_west } else { "" };
        text += &Road { id: from, start: start(-110.0), more: &more, ..Road::default() }.text();
        text += &Road { id: to, start: start(10.0), more: &link("predecessor"), ..Road::default() }.text();
        let attributes = r#"junction="1""#;
        text += &Road { id: over, attributes, start: start(-10.0), length: 20.0, ..Road::default() }.text();
        connections += &format!(
            r#"<connection incomingRoad="{from}" connectingRoad="{over}" contactPoint="start">
            <laneLink from="-1" to="-1"/></connection>"#
        );
    }
    format!(r#"{text}<junction id="1">{connections}{rules}</junction>"#)
}
