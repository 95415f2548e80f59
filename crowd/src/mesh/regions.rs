//! Tells at once whether a way exists, for any width.

use super::NavMesh;

/// Triangles joined across their edges, widest first. Each link keeps the width at which it was made,
/// so the links of at least some width form the regions for that width.
#[derive(Clone, Debug, Default)]
pub(super) struct Regions {
    links: Vec<Option<(u32, f64)>>,
}

impl Regions {
    pub fn new(mesh: &NavMesh) -> Self {
        let inner =
            |edge| Some((mesh.width(edge), edge / 3, mesh.twin(edge).filter(|&twin| twin > edge)? / 3));
        let mut joins: Vec<_> = (0..mesh.edge_count()).filter_map(inner).collect();
        joins.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut regions = Self { links: vec![None; mesh.triangles.len()] };
        let mut sizes = vec![1_u32; mesh.triangles.len()];
        for (width, a, b) in joins {
            let mut roots = [regions.of(a, 0.0), regions.of(b, 0.0)];
            roots.sort_by_key(|&root| sizes[root as usize]);
            let [small, large] = roots;
            if small != large {
                regions.links[small as usize] = Some((large, width));
                sizes[large as usize] += sizes[small as usize];
            }
        }
        regions
    }

    /// The region of a triangle, for those who need `width`.
    pub fn of(&self, mut triangle: u32, width: f64) -> u32 {
        while let Some((parent, _)) = self.links[triangle as usize].filter(|link| link.1 >= width) {
            triangle = parent;
        }
        triangle
    }
}
