# A character whose attacks and flinch are montages. `update` stands in for the game's code.
semantics: unreal
movement: none
parameters: {attack: false, hit: false}
clips:
  guard: {length: 2, loop: true}
  slash: {length: 0.8}
  backhand: {length: 0.8}
  thrust: {length: 1.2}
  stagger: {length: 0.6}
montages:
  combo:
    clips: [slash, backhand, thrust]
    blend_in: 0.2
    blend_out: 0.2
    # No section has a next one, so each swing is the last unless a press links it on.
    sections: [{name: First, at: 0}, {name: Second, at: 0.8}, {name: Third, at: 1.6}]
    notifies:
      - {name: strike, at: 0.3, args: [10]}
      - {name: strike, at: 1.1, args: [15]}
      - {name: strike, at: 2.1, args: [30]}
      - {name: combo_window, at: 0.2, until: 0.55}
      - {name: combo_window, at: 1, until: 1.35}
  flinch: {clip: stagger, blend_in: 0.1, blend_out: 0.2}
update:
  - if: attack and not montage_playing()
    then: play(combo)
  - if: attack and notify_active(combo_window)
    then:
      - if: montage_section(combo) == First
        then: set_next(combo, First, Second)
        else: set_next(combo, Second, Third)
  - if: hit
    then: play(flinch)
root:
  slot: {name: DefaultSlot, input: {clip: guard}}
