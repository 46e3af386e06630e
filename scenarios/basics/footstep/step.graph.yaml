# A step whose foot lands on the clip's last frame, when the fade to Idle has all but finished.
movement: none
clips:
  step: {length: 0.5, notifies: [{name: footstep, at: 0.48}]}
  idle: {length: 2, loop: true}
root:
  machine:
    states:
      Step: {clip: step}
      Idle: {clip: idle}
    transitions:
      - {from: Step, to: Idle, auto: true, duration: 0.1}
