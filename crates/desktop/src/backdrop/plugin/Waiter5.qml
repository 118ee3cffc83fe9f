import org.kde.plasma.core 2.0

DataSource {
    engine: "executable"
}
