# Writes where Godot's own glTF reader puts nodes. Arguments: the request and the answer, as JSON.
extends SceneTree


func _initialize() -> void:
	await process_frame
	var paths: PackedStringArray = OS.get_cmdline_user_args()
	var request: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(paths[0]))
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	if document.append_from_file(request["model"], state) != OK:
		quit(1)
		return
	# Godot resamples on import. At this rate it makes a key at each time that is asked for.
	var scene: Node = document.generate_scene(state, request["rate"], false, false)
	root.add_child(scene)
	var answer := FileAccess.open(paths[1], FileAccess.WRITE)
	answer.store_string(JSON.stringify(sample_all(scene, state, request), "", false, true))
	answer.close()
	quit()


func sample_all(scene: Node, state: GLTFState, request: Dictionary) -> Array:
	var player: AnimationPlayer = scene.find_children("*", "AnimationPlayer", true, false)[0]
	var rests: Dictionary = {}
	for node: Node3D in scene.find_children("*", "Node3D", true, false):
		rests[node] = node.transform
	var poses: Array = []
	for sample: Array in request["samples"]:
		for node: Node3D in rests:
			node.transform = rests[node]
			if node is Skeleton3D:
				(node as Skeleton3D).reset_bone_poses()
		player.play("clip%d" % sample[0])
		player.seek(sample[1], true)
		var pose: Array = []
		for index: int in request["nodes"]:
			var place: Transform3D = place_of(scene, state, state.get_nodes()[index])
			var columns: Array = [place.origin, place.basis.x, place.basis.y, place.basis.z]
			pose.append(columns.map(func(v: Vector3) -> Array: return [v.x, v.y, v.z]))
		poses.append(pose)
	return poses


func place_of(scene: Node, state: GLTFState, node: GLTFNode) -> Transform3D:
	if node.skeleton < 0:
		return place_in_scene(scene.find_child(node.resource_name, true, false))
	var skeleton: Skeleton3D = state.get_skeletons()[node.skeleton].get_godot_skeleton()
	return place_of_bone(skeleton, node.resource_name)


func place_of_bone(skeleton: Skeleton3D, bone: String) -> Transform3D:
	return place_in_scene(skeleton) * skeleton.get_bone_global_pose(skeleton.find_bone(bone))


# An attachment follows its bone only at the end of a frame, so its own transform is stale.
func place_in_scene(node: Node) -> Transform3D:
	if node is BoneAttachment3D:
		return place_of_bone(node.get_parent(), (node as BoneAttachment3D).bone_name)
	if node is Node3D:
		return place_in_scene(node.get_parent()) * (node as Node3D).transform
	return Transform3D.IDENTITY
