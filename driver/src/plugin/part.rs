//! One plug-in of any type, seen in its role `R`.

use std::any::Any;
use std::fmt;

use ca2rve_decision::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::interface::Plugin;
use super::parameters::TaskParameters;

#[doc(hidden)]
pub enum Part<R: ?Sized> {
    Live(Box<dyn Erased<R>>),
    /// As it was read from a file, until one of its type is at hand.
    Saved(Saved),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    name: String,
    state: Vec<u8>,
}

pub trait Erased<R: ?Sized>: Send + Sync {
    fn name(&self) -> &'static str;
    fn plugin(&self) -> &dyn Any;
    fn plugin_mut(&mut self) -> &mut dyn Any;
    fn role(&self) -> &R;
    fn role_mut(&mut self) -> &mut R;
    fn take_parameters(&mut self, parameters: &TaskParameters<'_>);
    fn copy(&self) -> Box<dyn Erased<R>>;
    fn save(&self) -> Result<Vec<u8>, String>;
    /// Another of its type.
    fn load(&self, state: &[u8]) -> Result<Box<dyn Erased<R>>, String>;
}

struct Typed<P, R: ?Sized> {
    plugin: P,
    role: fn(&P) -> &R,
    role_mut: fn(&mut P) -> &mut R,
}

impl<P: Plugin, R: ?Sized + 'static> Erased<R> for Typed<P, R> {
    fn name(&self) -> &'static str {
        P::NAME
    }

    fn plugin(&self) -> &dyn Any {
        &self.plugin
    }

    fn plugin_mut(&mut self) -> &mut dyn Any {
        &mut self.plugin
    }

    fn role(&self) -> &R {
        (self.role)(&self.plugin)
    }

    fn role_mut(&mut self) -> &mut R {
        (self.role_mut)(&mut self.plugin)
    }

    fn take_parameters(&mut self, parameters: &TaskParameters<'_>) {
        self.plugin.take_parameters(parameters);
    }

    fn copy(&self) -> Box<dyn Erased<R>> {
        Box::new(Self { plugin: self.plugin.clone(), ..*self })
    }

    fn save(&self) -> Result<Vec<u8>, String> {
        ca2rve_stored::to_bytes(&self.plugin).map_err(|error| error.to_string())
    }

    fn load(&self, state: &[u8]) -> Result<Box<dyn Erased<R>>, String> {
        let plugin = ca2rve_stored::from_bytes(state).map_err(|error| error.to_string())?;
        Ok(Box::new(Self { plugin, ..*self }))
    }
}

impl<R: ?Sized + 'static> Part<R> {
    /// The two functions only coerce, which generic code cannot do by itself.
    pub fn new<P: Plugin>(plugin: P, role: fn(&P) -> &R, role_mut: fn(&mut P) -> &mut R) -> Self {
        Self::Live(Box::new(Typed { plugin, role, role_mut }))
    }
}

impl<R: ?Sized> Part<R> {
    pub fn name(&self) -> &str {
        match self {
            Self::Live(live) => live.name(),
            Self::Saved(saved) => &saved.name,
        }
    }

    /// Its name, and the plug-in itself unless it is only saved.
    pub fn identity(&self) -> (&str, Option<&dyn Any>) {
        (self.name(), if let Self::Live(live) = self { Some(live.plugin()) } else { None })
    }

    pub fn plugin_mut<P: Plugin>(&mut self) -> Option<&mut P> {
        if let Self::Live(live) = self { live.plugin_mut().downcast_mut() } else { None }
    }

    pub fn role(&self) -> Option<&R> {
        if let Self::Live(live) = self { Some(live.role()) } else { None }
    }

    pub fn role_mut(&mut self) -> Option<&mut R> {
        if let Self::Live(live) = self { Some(live.role_mut()) } else { None }
    }

    pub fn take_parameters(&mut self, parameters: &TaskParameters<'_>) {
        if let Self::Live(live) = self {
            live.take_parameters(parameters);
        }
    }

    /// Brings it to life, if it is saved and one of `known` has its name.
    pub fn revive<'k>(&mut self, mut known: impl Iterator<Item = &'k Self>) -> Result<(), Error>
    where
        R: 'k,
    {
        if let Self::Saved(Saved { name, state }) = self
            && let Some(Self::Live(like)) = known.find(|other| other.name() == name && other.role().is_some())
        {
            let unfit =
                |cause| Error::Plugin(format!("the plug-in `{name}` cannot read its saved state: {cause}"));
            *self = Self::Live(like.load(state).map_err(unfit)?);
        }
        Ok(())
    }

    fn saved(&self) -> Result<Saved, String> {
        match self {
            Self::Live(live) => {
                let unfit = |cause| format!("the plug-in `{}` cannot be saved: {cause}", live.name());
                Ok(Saved { name: live.name().into(), state: live.save().map_err(unfit)? })
            }
            Self::Saved(saved) => Ok(saved.clone()),
        }
    }
}

impl<R: ?Sized> Clone for Part<R> {
    fn clone(&self) -> Self {
        match self {
            Self::Live(live) => Self::Live(live.copy()),
            Self::Saved(saved) => Self::Saved(saved.clone()),
        }
    }
}

impl<R: ?Sized> PartialEq for Part<R> {
    fn eq(&self, other: &Self) -> bool {
        self.saved() == other.saved()
    }
}

impl<R: ?Sized> fmt::Debug for Part<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(formatter)
    }
}

impl<R: ?Sized> Serialize for Part<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.saved().map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de, R: ?Sized> Deserialize<'de> for Part<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer).map(Self::Saved)
    }
}

// Drivers are unwind safe, and a plug-in is plain data like the rest of one.
impl<R: ?Sized> std::panic::UnwindSafe for Part<R> {}
impl<R: ?Sized> std::panic::RefUnwindSafe for Part<R> {}
