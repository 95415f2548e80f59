//! Saving the traffic with its graph and payloads.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::ids::NONE;
use crate::queues::Queues;
use crate::queues::saved::SavedQueues;
use crate::version::Version;
use crate::{Graph, Traffic};

#[derive(Serialize, Deserialize)]
struct Saved<G, P> {
    version: Version<1>,
    graph: G,
    queues: SavedQueues,
    payloads: Vec<P>,
}

impl<P: Serialize> Serialize for Traffic<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let payloads: Vec<&P> = self.payloads.iter().flatten().collect();
        Saved { version: Version, graph: &**self.graph(), queues: self.queues.save(), payloads }
            .serialize(serializer)
    }
}

impl<'de, P: Deserialize<'de>> Deserialize<'de> for Traffic<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { graph, queues, payloads, .. } = Saved::<Graph, P>::deserialize(deserializer)?;
        let damaged = |cause| D::Error::custom(format_args!("the saved traffic is damaged: {cause}"));
        let queues = Queues::load(graph, queues).map_err(damaged)?;
        if payloads.len() + queues.vacant.len() != queues.records.len() {
            return Err(damaged("vehicles and payloads differ in number"));
        }
        let mut payloads = payloads.into_iter();
        let slots =
            queues.records.iter().map(|record| (record.edge != NONE).then(|| payloads.next())?).collect();
        Ok(Self::from_parts(queues, slots))
    }
}
