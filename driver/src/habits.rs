//! What drivers do beyond following the rules of the road.

/// What drivers do beyond following the rules of the road. Each is a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Habits {
    /// In a deadlock a driver waives its right of way, the sooner the more polite it is (Seele 2021, section 7.2.1).
    pub waive: bool,
    /// As in the thesis, a referee who knows everybody's politeness says who waives, whether or not they can see each
    /// other. No driver could know that, so [`ALL`](Self::ALL) leaves it off.
    #[cfg_attr(feature = "serde", serde(default))]
    pub referee: bool,
    /// Extension: having waived is annoying and is long resented, so that nobody does it again and again.
    pub resent_waiving: bool,
    /// Extension: a driver who has run out of patience edges in, and others let it.
    pub insist: bool,
    /// Extension: when a driver is let through, a few behind it slip through as well.
    pub tag_along: bool,
    /// Extension: a driver whose way stays blocked takes another.
    pub reroute: bool,
    /// Extension: drivers in a queue move up for one who blocks a junction behind them.
    pub move_up: bool,
    /// Extension: in a gridlock a driver edges past standing vehicles where it truly fits.
    pub squeeze: bool,
    /// Extension: a driver overtakes cyclists and halted vehicles on the opposing lane.
    pub overtake: bool,
    /// Extension: a driver predicts when a person will reach the road, and slows down where a
    /// crosswalk is hidden.
    pub anticipate: bool,
    /// Extension: a driver reverses to get out from behind something that stays, or out of a wedge, and
    /// turns round in a closed street.
    #[cfg_attr(feature = "serde", serde(default = "on"))]
    pub reverse: bool,
    /// Extension: at a green light, a driver who turns across oncoming traffic waits inside the junction.
    #[cfg_attr(feature = "serde", serde(default = "on"))]
    pub wait_inside: bool,
    /// Extension: a driver makes way for emergency vehicles.
    #[cfg_attr(feature = "serde", serde(default = "on"))]
    pub make_way: bool,
    /// Extension: a driver whose anger is greater than its politeness sounds its horn, and lets nobody in.
    #[cfg_attr(feature = "serde", serde(default = "on"))]
    pub show_anger: bool,
}

impl Habits {
    /// Everything that a driver can do by itself. This is the default.
    pub const ALL: Self = Self {
        waive: true,
        referee: false,
        resent_waiving: true,
        insist: true,
        tag_along: true,
        reroute: true,
        move_up: true,
        squeeze: true,
        overtake: true,
        anticipate: true,
        reverse: true,
        wait_inside: true,
        make_way: true,
        show_anger: true,
    };
    /// The thesis's drivers, without extensions.
    pub const THESIS: Self = Self { waive: true, referee: true, ..Self::NONE };
    /// Drivers who follow the rules whatever comes of it.
    pub const NONE: Self = Self {
        waive: false,
        referee: false,
        resent_waiving: false,
        insist: false,
        tag_along: false,
        reroute: false,
        move_up: false,
        squeeze: false,
        overtake: false,
        anticipate: false,
        reverse: false,
        wait_inside: false,
        make_way: false,
        show_anger: false,
    };

    /// These habits without those by which drivers get out of a jam.
    #[must_use]
    pub fn lawful(self) -> Self {
        let Self { overtake, anticipate, reverse, wait_inside, make_way, .. } = self;
        Self { overtake, anticipate, reverse, wait_inside, make_way, ..Self::NONE }
    }

    /// Those that a tram can have.
    pub(crate) fn on_track(self) -> Self {
        Self { overtake: false, make_way: false, reroute: false, ..self }
    }
}

impl Default for Habits {
    fn default() -> Self {
        Self::ALL
    }
}

#[cfg(feature = "serde")]
fn on() -> bool {
    true
}
