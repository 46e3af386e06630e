godot: {scene: scene.tscn}
