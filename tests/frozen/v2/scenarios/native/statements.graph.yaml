include: clips.graph.yaml
semantics: unreal
movement: lyra
enums: {Pace: [slow, fast]}
constants: {fast_from: 300}
variables: {pace: slow, side: forward, lean: 0, lean_speed: 0, push: [0, 0], stops: 0}
define:
  steering: length(acceleration) > 0
  ramp(t): map_range(t, 0, 600, 0, 1)
tables: {cycles: {fast: run, default: walk}}
actions:
  ease_lean(target): ["spring(lean, lean_speed, target, 80)"]
update:
  - pace = if(speed > fast_from, fast, slow)
  - let angle = angle_from(velocity, yaw)
  - side = cardinal(angle, 10, side)
  - push = normalize(acceleration)
  - if: steering
    then: ease_lean(ramp(speed))
    else: ease_lean(0)
root:
  machine:
    states:
      Idle: {clip: idle}
      Cycle:
        clip: cycles[pace]
        swap: 0.2
        on_update: match_rate(speed, 0.8, 1.2)
      Stop:
        evaluate: {clip: halt, teleport: false}
        on_init: stops = 0
        on_relevant: stops += 1
        on_update:
          - if: stop_distance > 0
            then: match(Distance, stop_distance)
            else: self.time += dt
    transitions:
      - {from: [Idle, Stop], to: Cycle, when: steering}
      - {from: Cycle, to: Stop, when: prev(steering) and not steering}
      - {from: Stop, to: Idle, auto: true}
