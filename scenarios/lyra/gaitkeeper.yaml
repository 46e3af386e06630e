record: {variables: [root_yaw_offset]}
budget: {depth: 4}
