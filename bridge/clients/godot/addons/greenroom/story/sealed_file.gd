@tool
class_name GreenroomSealedFile
extends RefCounted
## A file that holds one value and its checksum, so that it is read whole or not at all.

const MARK := "GREENROOM 1\n"
const DIGEST_SIZE := 32


## The value, or null if the file is missing or damaged. No object is ever made from a file.
static func read(path: String) -> Variant:
	var bytes := FileAccess.get_file_as_bytes(path)
	var content := bytes.slice(MARK.length() + DIGEST_SIZE)
	if content.is_empty() or bytes.slice(0, MARK.length() + DIGEST_SIZE) != _seal(content):
		return null
	return bytes_to_var(content)


## Makes its folder if need be. Returns whether the file reads back as it was written.
static func write(path: String, value: Variant) -> bool:
	var folder := path.get_base_dir()
	if not DirAccess.dir_exists_absolute(folder):
		DirAccess.make_dir_recursive_absolute(folder)
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return false
	var content := var_to_bytes(value)
	var bytes := _seal(content) + content
	file.store_buffer(bytes)
	file.close()
	return FileAccess.get_file_as_bytes(path) == bytes


static func _seal(content: PackedByteArray) -> PackedByteArray:
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	hashing.update(content)
	return MARK.to_ascii_buffer() + hashing.finish()
