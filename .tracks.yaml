# Written by Askmill from params.yaml. A track with an empty list has no stages.
tracks: {'squad': ['on'], 'kb': ['on']}
