# A 2 s reload at double speed, which fades out by an automatic rule.
auto_clock: real
movement: none
clips:
  reload: {length: 2}
  idle: {length: 2, loop: true}
root:
  machine:
    states:
      Reload: {clip: reload, rate: 2}
      Idle: {clip: idle}
    transitions:
      - {from: Reload, to: Idle, auto: true, duration: 0.4}
