import org.kde.plasma.plasma5support

DataSource {
    engine: "executable"
}
