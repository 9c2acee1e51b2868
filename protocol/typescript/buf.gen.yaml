version: v2
clean: true
inputs:
  - directory: ../src/main/protobuf
plugins:
  - local: protoc-gen-es
    out: src/generated
    opt: [target=ts, import_extension=js]
