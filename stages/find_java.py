"""Record whether Java is missing, so that scoring reruns once it is installed.

The scoring stages depend on the record, and update it before they run. dvc.yaml creates this
stage, which runs on every `dvc repro`, only while the record lists Java as missing.
"""

from askmill.project.scores import record_java_status

if __name__ == "__main__":
    record_java_status()
