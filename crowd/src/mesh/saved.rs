//! A mesh is saved as its triangles, so that loading does not depend on how they were made.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::NavMesh;
use crate::CrowdError;
use crate::error::{check_point, check_version};
use crate::geometry::Point;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    version: u32,
    vertices: Cow<'a, [Point]>,
    triangles: Cow<'a, [[u32; 3]]>,
}

impl Saved<'_> {
    fn restore(self) -> Result<NavMesh, CrowdError> {
        check_version(self.version, VERSION)?;
        self.vertices.iter().try_for_each(|&vertex| check_point("a coordinate of the mesh", vertex))?;
        let known = self.triangles.iter().flatten().all(|&vertex| (vertex as usize) < self.vertices.len());
        if !known || self.triangles.is_empty() {
            return Err(CrowdError::Saved("the mesh lacks triangles or their corners".to_owned()));
        }
        NavMesh::from_triangles(self.vertices.into_owned(), self.triangles.into_owned())
    }
}

impl Serialize for NavMesh {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (vertices, triangles) = (Cow::from(&self.vertices), Cow::from(&self.triangles));
        Saved { version: VERSION, vertices, triangles }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for NavMesh {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?.restore().map_err(serde::de::Error::custom)
    }
}
