using System.IO;
using UnrealBuildTool;

public class Greenroom : ModuleRules
{
	public Greenroom(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		// Keeps the system's socket headers, and their macros, to the one file that needs them.
		bUseUnity = false;

		PublicDependencyModuleNames.AddRange(new string[] { "Core", "CoreUObject", "Engine" });
		PrivateDependencyModuleNames.AddRange(new string[] { "AIModule", "NavigationSystem" });
		string ThirdParty = Path.GetFullPath(Path.Combine(ModuleDirectory, "..", "ThirdParty"));
		PublicSystemIncludePaths.Add(ThirdParty);
		if (Target.Platform == UnrealTargetPlatform.Win64) PublicSystemLibraries.Add("ws2_32.lib");

		string Folder = Path.Combine(ThirdParty, "greenroom", "lib", Target.Platform.ToString());
		bool bHasLibrary = Link(Folder, "greenroom_c.lib", "greenroom_c.dll") ||
		                   Link(Folder, "libgreenroom_c.so", "libgreenroom_c.so") ||
		                   Link(Folder, "libgreenroom_c.dylib", "libgreenroom_c.dylib") ||
		                   Link(Folder, "libgreenroom_c.a", null);
		PublicDefinitions.Add("WITH_GREENROOM_LIBRARY=" + (bHasLibrary ? "1" : "0"));

		// A story is not an asset, so the cooker would leave it behind.
		if (Target.ProjectFile != null &&
		    Directory.Exists(Path.Combine(Target.ProjectFile.Directory.FullName, "Content", "Greenroom")))
		{
			RuntimeDependencies.Add("$(ProjectDir)/Content/Greenroom/...", StagedFileType.UFS);
		}
	}

	// Links a library if it is there. A shared one is copied to beside this module's binary, where it is looked for.
	bool Link(string Folder, string Linked, string Shared)
	{
		if (!File.Exists(Path.Combine(Folder, Linked))) return false;
		PublicAdditionalLibraries.Add(Path.Combine(Folder, Linked));
		if (Shared != null) RuntimeDependencies.Add("$(BinaryOutputDir)/" + Shared, Path.Combine(Folder, Shared));
		return true;
	}
}
