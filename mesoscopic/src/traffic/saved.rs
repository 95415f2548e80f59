//! Saving the traffic with its graph and payloads.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::ids::NONE;
use crate::queues::Queues;
use crate::queues::saved::SavedQueues;
use crate::{Graph, Traffic};

impl<P: Serialize> Serialize for Traffic<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let payloads: Vec<&P> = self.payloads.iter().flatten().collect();
        (&**self.graph(), self.queues.save(), payloads).serialize(serializer)
    }
}

impl<'de, P: Deserialize<'de>> Deserialize<'de> for Traffic<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (graph, saved, payloads) = <(Graph, SavedQueues, Vec<P>)>::deserialize(deserializer)?;
        let damaged = |cause| D::Error::custom(format_args!("the saved traffic is damaged: {cause}"));
        let queues = Queues::load(graph, saved).map_err(damaged)?;
        if payloads.len() + queues.vacant.len() != queues.records.len() {
            return Err(damaged("vehicles and payloads differ in number"));
        }
        let mut payloads = payloads.into_iter();
        let slots =
            queues.records.iter().map(|record| (record.edge != NONE).then(|| payloads.next())?).collect();
        Ok(Self::from_parts(queues, slots))
    }
}
