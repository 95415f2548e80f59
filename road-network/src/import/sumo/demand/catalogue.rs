//! The types and routes that have been declared, and distributions of them.

use std::collections::HashMap;

use super::ways::Ways;
use super::{DemandOptions, Itinerary, VehicleType, timing, types};
use crate::import::ImportError;
use crate::import::xml::{Element, finite};
use crate::{Network, Warning};

/// Bounds the memory that shared routes and distributions can be multiplied into.
const MAX_ENTRIES: usize = 200_000_000;

/// Indices, each with its probability.
pub(super) type Choice = Vec<(usize, f64)>;

/// A name's choice, and its weight in a distribution that lists the name.
type Member = (Choice, f64);

pub(super) struct Catalogue<'a> {
    pub ways: Ways<'a>,
    pub options: DemandOptions,
    pub types: Vec<VehicleType>,
    /// For each type, its factor on the traffic.
    pub scales: Vec<f64>,
    pub itineraries: Vec<Itinerary>,
    /// About types, each with the index of its own.
    pub remarks: Vec<(usize, Warning)>,
    /// A type that is no road vehicle has an empty choice.
    type_names: HashMap<String, Member>,
    /// A faulty route is an error only for a vehicle that takes it.
    route_names: HashMap<String, Result<Member, ImportError>>,
    entries: usize,
}

fn weight(element: Element<'_>) -> Result<f64, ImportError> {
    let weight = element.get("probability").map_or(Some(1.0), finite).filter(|&it| it >= 0.0);
    weight.ok_or_else(|| element.fault("a probability is not a number of 0 or more"))
}

impl<'a> Catalogue<'a> {
    pub fn new(network: &'a Network, options: DemandOptions) -> Self {
        Self {
            ways: Ways::new(network),
            options,
            types: Vec::new(),
            scales: Vec::new(),
            itineraries: Vec::new(),
            remarks: Vec::new(),
            type_names: HashMap::new(),
            route_names: HashMap::new(),
            entries: 0,
        }
    }

    fn add_type(&mut self, name: &str, vehicle: Option<VehicleType>, weight: f64, scale: f64) -> Member {
        let choice: Choice = vehicle.iter().map(|_| (self.types.len(), 1.0)).collect();
        self.scales.extend(vehicle.iter().map(|_| scale));
        self.types.extend(vehicle);
        self.type_names.insert(name.to_owned(), (choice.clone(), weight));
        (choice, weight)
    }

    /// A `<vType>` or a distribution of them.
    pub fn declare_type(&mut self, element: Element<'_>) -> Result<Member, ImportError> {
        if element.name() == "vTypeDistribution" {
            let member = (self.distribution(element, "vType", Self::declare_type, Self::type_named)?, 1.0);
            self.type_names.insert(element.text("id")?.to_owned(), member.clone());
            return Ok(member);
        } else if let Some(id) = element.get("refId") {
            return Ok((self.type_named(element, id)?.0, weight(element)?));
        }
        let (name, declared) =
            (element.text("id")?, types::read(element, self.ways.places.network, &self.options)?);
        let index = self.types.len();
        self.remarks
            .extend(declared.remarks.into_iter().map(|it| (index, Warning::new(format!("type {name}"), it))));
        Ok(self.add_type(name, declared.vehicle, weight(element)?, timing::scale(element, "scale")?))
    }

    pub fn type_named(&mut self, user: Element<'_>, name: &str) -> Result<Member, ImportError> {
        if let Some(member) = self.type_names.get(name) {
            return Ok(member.clone());
        }
        let built_in = types::BUILT_IN.iter().find(|(id, _)| *id == name);
        let (_, class) = built_in.ok_or_else(|| user.fault(format!("no type {name} has been declared")))?;
        Ok(self.add_type(name, types::usual(name, class, self.ways.places.network, &self.options), 1.0, 1.0))
    }

    /// The index of a copy of a type that has a siren.
    pub fn with_siren(&mut self, index: usize) -> usize {
        self.types.push(VehicleType { has_siren: true, ..self.types[index].clone() });
        self.scales.push(self.scales[index]);
        self.types.len() - 1
    }

    pub fn add_itinerary(
        &mut self,
        element: Element<'_>,
        itinerary: Itinerary,
    ) -> Result<usize, ImportError> {
        self.spend(element, itinerary.roads.len() + 20 * itinerary.stops.len())?;
        self.itineraries.push(itinerary);
        Ok(self.itineraries.len() - 1)
    }

    /// Counts entries of four bytes against the limit.
    pub fn spend(&mut self, element: Element<'_>, entries: usize) -> Result<(), ImportError> {
        self.entries += entries;
        if self.is_full() {
            Err(element.fault("the routes take more than the limit of 800 MB"))
        } else {
            Ok(())
        }
    }

    pub fn is_full(&self) -> bool {
        self.entries > MAX_ENTRIES
    }

    /// A `<route>` or a distribution of them, outside any vehicle.
    pub fn declare_route(&mut self, element: Element<'_>) -> Result<Member, ImportError> {
        let member = self.route(element, true);
        if let Some(id) = element.get("id") {
            self.route_names.insert(id.to_owned(), member.clone());
        }
        member
    }

    pub fn route(&mut self, element: Element<'_>, is_shared: bool) -> Result<Member, ImportError> {
        let choice = if element.name() == "routeDistribution" {
            let own = |catalogue: &mut Self, element: Element<'_>| catalogue.route(element, false);
            self.distribution(
                element,
                "route",
                if is_shared { Self::declare_route } else { own },
                Self::route_named,
            )?
        } else if let Some(id) = element.get("refId") {
            self.route_named(element, id)?.0
        } else {
            vec![(self.add_itinerary(element, self.ways.route(element, is_shared)?)?, 1.0)]
        };
        Ok((choice, weight(element)?))
    }

    pub fn route_named(&mut self, user: Element<'_>, name: &str) -> Result<Member, ImportError> {
        match self.route_names.get(name) {
            Some(Ok(member)) => Ok(member.clone()),
            Some(Err(error)) => Err(user.fault(format!("in its route {name}, {}", error.cause()))),
            None => Err(user.fault(format!("no route {name} has been declared"))),
        }
    }

    /// The members of a distribution, which are its children and those that it lists by name.
    fn distribution(
        &mut self,
        element: Element<'_>,
        member: &'static str,
        declare: fn(&mut Self, Element<'_>) -> Result<Member, ImportError>,
        named: fn(&mut Self, Element<'_>, &str) -> Result<Member, ImportError>,
    ) -> Result<Choice, ImportError> {
        let mut choice = Choice::new();
        let mut add = |catalogue: &mut Self, (members, weight): Member| {
            choice.extend(members.iter().map(|&(index, share)| (index, share * weight)));
            catalogue.spend(element, 4 * members.len())
        };
        let list = |key: &str| element.get(key).unwrap_or_default().split_ascii_whitespace();
        let mut weights = list("probabilities");
        for name in list(&format!("{member}s")) {
            let (members, own) = named(self, element, name)?;
            let weight = weights.next().map_or(Some(own), finite).filter(|&it| it >= 0.0);
            add(
                self,
                (members, weight.ok_or_else(|| element.fault("a probability is not a number of 0 or more"))?),
            )?;
        }
        for child in element.all(member) {
            let declared = declare(self, child)?;
            add(self, declared)?;
        }
        let total: f64 = choice.iter().map(|&(_, weight)| weight).sum();
        if !total.is_normal() && (member == "route" || !choice.is_empty()) {
            return Err(element.fault("its probabilities do not add up to a positive number"));
        }
        Ok(choice.into_iter().map(|(index, weight)| (index, weight / total)).collect())
    }
}
