use approx::assert_abs_diff_eq;
use ca2rve_emotion::occ::{Appraisal, Emotion, OccModel, OccState};
use ca2rve_emotion::personality::Profile;

fn terrified(model: &OccModel) -> OccState {
    let mut state = model.neutral();
    for _ in 0..2 {
        model.appraise(&mut state, &Profile::default(), &Appraisal::new().prospect(-1.0, 1.0)).unwrap();
    }
    state
}

#[test]
fn the_dose_follows_empathy_and_not_the_step() {
    let model = OccModel::builder().build().unwrap();
    let scream = model.expression(&terrified(&model), &Profile::default());
    let caught = |traits, distance, steps| {
        let (profile, mut state) = (Profile::five_factor([traits; 5]).unwrap(), model.neutral());
        for _ in 0..steps {
            model.catch(&mut state, &profile, &scream, distance, 5.0 / f64::from(steps)).unwrap();
        }
        state.intensity(Emotion::Fear)
    };
    for (traits, empathy) in [(-1.0, 0.0), (0.0, 0.48), (1.0, 0.96_f64)] {
        for steps in [1, 720] {
            assert_abs_diff_eq!(caught(traits, 4.0, steps), 1.0 - (-empathy).exp(), epsilon = 1e-12);
        }
    }
    assert_eq!(caught(1.0, 4.1, 1), 0.0);
    assert!(model.catch(&mut model.neutral(), &Profile::default(), &scream, f64::NAN, 1.0).is_err());
}

#[test]
fn fear_passes_down_a_line_and_dies_out() {
    let (model, person) = (OccModel::builder().build().unwrap(), Profile::default());
    let mut line = vec![model.neutral(); 12];
    line[0] = terrified(&model);
    let mut peaks = [0.0; 12];
    for _second in 0..2000 {
        let shown: Vec<_> = line.iter().map(|state| model.expression(state, &person)).collect();
        for (place, state) in line.iter_mut().enumerate() {
            for (other, expression) in shown.iter().enumerate().filter(|&(other, _)| other != place) {
                model.catch(state, &person, expression, 3.0 * place.abs_diff(other) as f64, 1.0).unwrap();
            }
            model.advance(state, &person, 1.0);
            peaks[place] = state.intensity(Emotion::Fear).max(peaks[place]);
        }
    }
    assert!(peaks[2] > 0.4, "out of the first one's reach, so it must be passed on: {peaks:?}");
    assert!(peaks.is_sorted_by(|a, b| a >= b));
    assert!(line.iter().all(OccState::is_neutral));
}
