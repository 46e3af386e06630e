# Settings for every scenario in and below this folder. A folder's own gaitkeeper.yaml adds to them.
defaults: {rate: 60}
