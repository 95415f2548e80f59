//! A `<junction>`.

use super::road::contact_point;
use crate::import::ImportError;
use crate::import::xml::Element;

pub(super) struct Junction {
    /// Whether connecting roads cross it. Direct and virtual junctions only link roads.
    pub has_area: bool,
    pub connections: Vec<Connection>,
    /// Pairs of roads, of which the first gives way to the second.
    pub priorities: Vec<(String, String)>,
    /// The ids of its controllers, in the order of their turns.
    pub controllers: Vec<String>,
}

pub(super) struct Connection {
    pub incoming: String,
    pub onward: String,
    /// The end of `onward` at which `incoming` meets it.
    pub end: Option<usize>,
    pub lanes: Vec<(i32, i32)>,
}

impl Junction {
    pub fn read(element: Element<'_>) -> Result<Self, ImportError> {
        let mut connections = Vec::new();
        for connection in element.all("connection") {
            let incoming = connection.get("incomingRoad").filter(|&id| id != "-1");
            let onward = connection.get("connectingRoad").or(connection.get("linkedRoad"));
            let (Some(incoming), Some(onward)) = (incoming, onward) else { continue };
            let lanes =
                connection.all("laneLink").map(|link| Ok((link.integer("from")?, link.integer("to")?)));
            connections.push(Connection {
                incoming: incoming.to_owned(),
                onward: onward.to_owned(),
                end: contact_point(connection),
                lanes: lanes.collect::<Result<_, ImportError>>()?,
            });
        }
        let pair = |rule: Element<'_>| Some((rule.get("low")?.to_owned(), rule.get("high")?.to_owned()));
        let mut controllers: Vec<_> = element.all("controller").collect();
        controllers.sort_by_key(|it| it.integer::<u32>("sequence").ok());
        Ok(Self {
            controllers: controllers.iter().filter_map(|it| it.get("id")).map(str::to_owned).collect(),
            has_area: !matches!(element.get("type"), Some("direct" | "virtual" | "crossing")),
            connections,
            priorities: element.all("priority").filter_map(pair).collect(),
        })
    }
}
